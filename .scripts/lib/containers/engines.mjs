// How each engine runs without root, without systemd, and without a way to Docker Hub.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const START_SECONDS = 60;

/**
 * `packages` names Debian's package for each program. `environment` leads the client to a store in the home folder.
 * `start` takes the options that start a program as the user, and returns what ends the engine.
 */
export const PODMAN = {
  program: 'podman',
  packages: { podman: 'podman' },
  environment: ({ HOME }) => ({
    CONTAINERS_CONF: path.join(HOME, 'containers.conf'),
    CONTAINERS_STORAGE_CONF: path.join(HOME, 'storage.conf'),
    CONTAINERS_REGISTRIES_CONF: path.join(HOME, 'registries.conf'),
  }),
  start(user) {
    const files = {
      // These work with either version of cgroups.
      CONTAINERS_CONF: '[engine]\nruntime = "runc"\ncgroup_manager = "cgroupfs"\nevents_logger = "none"\n',
      CONTAINERS_STORAGE_CONF: '[storage]\ndriver = "overlay"\n',
      // Short names and loopback must mean what they mean to Docker.
      CONTAINERS_REGISTRIES_CONF: [
        'unqualified-search-registries = ["docker.io"]',
        '[[registry]]\nlocation = "docker.io"\nblocked = true',
        '[[registry]]\nlocation = "127.0.0.1"\ninsecure = true\n',
      ].join('\n'),
    };
    for (const [name, input] of Object.entries(files)) execFileSync('tee', [user.env[name]], { ...user, input });
    // Ends the process in which Podman keeps this store's user namespace.
    return () => spawnSync('podman', ['system', 'migrate'], user);
  },
};

export const DOCKER = {
  program: 'docker',
  packages: { docker: 'docker.io', dockerd: 'docker.io', rootlesskit: 'rootlesskit' },
  environment: ({ XDG_RUNTIME_DIR }) => ({ DOCKER_HOST: `unix://${XDG_RUNTIME_DIR}/docker.sock` }),
  async start(user) {
    const log = path.join(user.env.HOME, 'dockerd.log');
    const flags = '--rootless --bridge=none --iptables=false --ip-forward=false --ip-masq=false --userland-proxy=false';
    // Its network is an empty one, since the way out of a rootless Docker needs /dev/net/tun.
    const line = `rm -f /run/docker /run/containerd; exec unshare --net dockerd ${flags} >"$0" 2>&1`;
    const daemon = spawn(
      'rootlesskit',
      ['--net=host', '--copy-up=/etc', '--copy-up=/run', '--propagation=rslave', 'sh', '-c', line, log],
      {
        ...user,
        stdio: ['ignore', 'inherit', 'inherit'],
      },
    );
    const ended = once(daemon, 'exit');
    const stop = () => (daemon.kill(), ended);
    for (let waited = 0; spawnSync('docker', ['version'], user).status !== 0; waited++) {
      await sleep(1000);
      if (waited < START_SECONDS && daemon.exitCode === null) continue;
      await stop();
      throw new Error(`Docker's daemon did not start. See ${log}.`);
    }
    return stop;
  },
};
