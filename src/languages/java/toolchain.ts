import path from 'node:path';
import { quoteWord } from '../../core/shell-quoting';
import { programName } from '../../support/shell/shell-line';
import type { Toolchain } from '../api/toolchain';
import { gradleRegistries } from './gradle-settings';
import { besideSecretSettings, mavenRegistries, secretMavenFolders } from './maven-settings';

const INSTALL_JDK = 'Install a JDK, and put its bin folder on the PATH.';
const JDK = { subject: 'javac', probe: '"${JAVA_HOME:+$JAVA_HOME/bin/}javac" -version 2>&1', remedy: INSTALL_JDK };

export const toolchain: Toolchain = {
  programs: {
    java: INSTALL_JDK,
    javac: INSTALL_JDK,
    mvn: 'Install Maven, and put its bin folder on the PATH.',
    gradle: 'Install Gradle, and put its bin folder on the PATH.',
  },
  needs(command) {
    const { program } = command;
    const name = programName(command);
    // Java 8 knows only one dash.
    if (/^javac?$/.test(name))
      return [{ subject: program, probe: `${quoteWord(program)} -version 2>&1`, remedy: INSTALL_JDK }];
    return /^(mvn|gradle)w?$/.test(name) ? [JDK] : [];
  },
  versions: { javac: JDK.probe },
  styleTools: ['checkstyle', 'google-java-format'],
  textOptions: [/^(javac?|mvnw?|gradlew?)$/, /^-(d|cp|classpath|pl|P|x|-(class-path|tests|projects))$/],
  takesFilters: /^(mvn|gradle)w?$/,

  folders: { JAVA_HOME: null, SDKMAN_DIR: '.sdkman' },
  companions: besideSecretSettings,
  atHome: (home) => ({
    // The JVM asks the account for user.home. MAVEN_OPTS cannot hold a space, and the other makes each JVM print a line.
    ...(/\s/.test(home) ? { JAVA_TOOL_OPTIONS: `"-Duser.home=${home}"` } : { MAVEN_OPTS: `-Duser.home=${home}` }),
    GRADLE_USER_HOME: path.join(home, '.gradle'),
    GRADLE_OPTS: '-Dorg.gradle.daemon=false',
  }),
  registries: [mavenRegistries, gradleRegistries],
  secrets: (host) => [...secretMavenFolders(host), ...(host.GRADLE_USER_HOME ? [host.GRADLE_USER_HOME] : [])],
  image: {
    tools: (mentions) => [
      'RUN apt-get update && apt-get install -y --no-install-recommends default-jdk-headless maven',
      ...(mentions(/\bgradle\b/)
        ? ['COPY --from=gradle:jdk17 /opt/gradle /opt/gradle', 'ENV PATH=/opt/gradle/bin:$PATH']
        : []),
    ],
    programs: ['java', 'javac', 'jar', 'mvn', 'gradle'],
  },
};
