import path from 'node:path';
import { programName } from '../../support/shell/shell-line';
import { C_COMPILER, type Toolchain } from '../api/toolchain';
import { cargoHomeOf, cargoRegistries } from './cargo-settings';

const INSTALL_RUST = 'Install Rust with rustup, then run `rustup default stable`.';

export const toolchain: Toolchain = {
  programs: { cargo: INSTALL_RUST, rustc: INSTALL_RUST },
  needs: (command) => (programName(command) === 'cargo' && process.platform !== 'win32' ? [C_COMPILER] : []),
  versions: { rustc: 'rustc --version' },
  installedCode: { folders: 'echo "$CARGO_HOME"' },
  styleTools: ['rustfmt', 'cargo fmt', 'cargo clippy'],
  textOptions: [/^cargo$/, /^-(p|-(test|skip|features|package|exclude|target-dir))$/],
  takesFilters: /^cargo$/,

  folders: { RUSTUP_HOME: '.rustup' },
  inHome: ['.rustup', '.cargo/bin'],
  choices: /^RUSTUP_TOOLCHAIN$/,
  environment: () => ({ RUSTUP_AUTO_INSTALL: '0' }),
  offline: { CARGO_NET_OFFLINE: 'true' },
  registries: [cargoRegistries],
  secrets: (host) =>
    ['credentials', 'credentials.toml', 'config', 'config.toml'].map((name) => path.join(cargoHomeOf(host), name)),
  image: {
    tools: (mentions) => [
      'COPY --from=rust:1-bookworm /usr/local /usr/local',
      'ENV RUSTUP_HOME=/usr/local/rustup CARGO_HOME=/usr/local/cargo PATH=/usr/local/cargo/bin:$PATH',
      // That image knows its toolchain only by its number, and has rustup's minimal profile.
      'RUN cd $RUSTUP_HOME/toolchains && for name in [0-9]*; do ln -s "$name" "stable-${name#*-}"; done',
      ...(mentions(/\bcargo( \+\S+)?[ -](clippy|fmt)\b|\brustfmt /) ? ['RUN rustup component add clippy rustfmt'] : []),
    ],
    programs: ['cargo', 'rustc'],
  },
};
