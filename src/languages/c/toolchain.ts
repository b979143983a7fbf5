import { C_COMPILER, type Toolchain } from '../api/toolchain';

const COMPILERS = ['cc', 'c++', 'gcc', 'g++'];
const INSTALL_CMAKE = 'Install CMake 3.21 or newer.';
const INSTALL_IN_IMAGE =
  'RUN apt-get update && apt-get install -y --no-install-recommends cmake ninja-build libgmock-dev';

export const toolchain: Toolchain = {
  programs: {
    ...Object.fromEntries(
      [...COMPILERS, 'clang', 'clang++'].map((name) => [
        name,
        `Install ${name}, or name another compiler in the command.`,
      ]),
    ),
    cmake: INSTALL_CMAKE,
    ctest: INSTALL_CMAKE,
  },
  versions: { [C_COMPILER.subject]: C_COMPILER.probe },
  installedCode: { folders: 'echo /usr/include; echo /usr/local/include' },
  styleTools: ['clang-format', 'clang-tidy', 'cppcheck', 'cpplint'],
  textOptions: [/^(cmake|ctest)$/, /^-([BDREL]|D\w+|-(build|target|test-dir|output-junit))$/],
  choices: /^(CC|CXX|SDKROOT|DEVELOPER_DIR|(LD_|DYLD_)?LIBRARY_PATH|PKG_CONFIG_PATH|CMAKE_PREFIX_PATH)$/,
  image: {
    tools: (mentions) => (mentions(/\b(cmake|ctest|ninja)\b|CMakeLists|gtest|gmock/) ? [INSTALL_IN_IMAGE] : []),
    programs: [...COMPILERS, 'cmake', 'ctest'],
  },
};
