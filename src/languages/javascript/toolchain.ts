import type { Toolchain } from '../api/toolchain';
import { imageLines } from './image';
import { precedesSetup } from './npm';
import { npmRegistries, npmSecrets } from './npmrc';

export const toolchain: Toolchain = {
  programs: {
    node: 'Install Node.js, and put it on the PATH.',
    npm: 'Install Node.js, which brings npm.',
    npx: 'Install Node.js, which brings npx.',
  },
  versions: { node: 'node --version' },
  installedCode: { folders: 'find . -name node_modules -prune -type l', names: ['*.js', '*.mjs', '*.cjs', '*.ts'] },
  styleTools: ['prettier', 'eslint'],
  launcher: /^npx /,
  interpreters: /^(node|tsx|deno|bun)$/,
  textOptions: [/^node/, /^-(e|p|-(eval|print|test-(name|skip)-pattern|test-reporter-destination))$/],

  folders: { NVM_DIR: '.nvm', NODENV_ROOT: '.nodenv', VOLTA_HOME: '.volta' },
  inHome: ['.bun/install/global', '.local/share/fnm', '.local/share/pnpm'],
  choices: /^NODENV_VERSION$/,
  environment: () => ({ npm_config_update_notifier: 'false' }),
  offline: { npm_config_offline: 'true' },
  registries: [npmRegistries],
  secrets: npmSecrets,
  setup: { versionLine: 'node -v' },
  image: {
    dependencies: imageLines,
    precedes: (setupCommands, dependencies) => precedesSetup(setupCommands, dependencies?.npm),
    programs: ['node', 'npm', 'npx'],
  },
};
