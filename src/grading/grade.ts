import { EXIT_CODE_ONLY, restsOnExitCode, type Checks } from '../core/check';
import { unlessExpectedFault } from '../core/errors';
import { gatesWith, type Gates } from '../core/gate';
import type { Grade } from '../core/grade';
import { judgeScope, type ScopeReport } from '../core/scope';
import type { Verdict } from '../core/verdict';
import { addsTests } from './added-tests';
import { anchorsOf } from './anchors';
import { applyGate, compileGate, failureTags, NOT_RUN, safetyGate, schemaGate, scopeGate, tierGate } from './gates';
import type { GradeRequest } from './common/request';
import { semanticGate, semanticNotes, unrunSemanticGate } from './semantic-gate';
import { runTiers, type JudgedTiers, type PhaseRunner } from './tiers';
import { languagesOf, refuseClashes, visibleFiles, withoutRestored } from './common/trees';

/** A remedy such as "install it" would be applied to the wrong machine. */
const IN_IMAGE = "The case's checks run in a container, with its image's tools; x-casewright.image can name another.";

/** Rejects only when cancelled, or on a bug: a fault of the machine or the case is the verdict `error`. */
export async function grade(asked: GradeRequest, phaseRunner?: PhaseRunner): Promise<Grade> {
  asked.signal.throwIfAborted();
  const checked = refuseClashes(asked.fixture, withoutRestored(asked.submission, asked.definition.key));
  const request = {
    ...asked,
    submission: checked.apply_error ? checked : refuseClashes(asked.fixture, asked.submission),
  };
  const { definition, fixture, submission, workspaces, signal } = request;
  const changedPaths = submission.changes.map(({ path }) => path);
  const scope = judgeScope(definition.task, changedPaths);
  const tiers = submission.apply_error ? null : await runTiers({ ...request, submission: checked }, phaseRunner);
  const gates = tiers ? await gatesOf(request, scope, tiers) : unappliedGates(request);
  const [verdict, checks] = [verdictOf(gates), checksOf(tiers)];
  // Where it cannot be had, the checks have said so.
  const image = tiers && (await unlessExpectedFault(workspaces.imageOf(definition, fixture, signal)));
  const [errored] = gatesWith(gates, 'errored');
  const fault = errored && gates[errored].findings[0]?.message;
  return {
    verdict,
    gates,
    failure_tags: failureTags(gates),
    scope,
    added_tests: await addsTests(submission.changes, languagesOf(asked.fixture, definition.task)),
    ...(image ? { sandbox: 'container', image } : { sandbox: workspaces.isolation }),
    notes: [
      ...semanticNotes(definition.key.semantic_checks, request.graphTools),
      ...(verdict === 'pass' && restsOnExitCode(checks)
        ? [`This pass rests on an exit code alone. ${EXIT_CODE_ONLY.advice}`]
        : []),
    ],
    error: fault ? fault + (image ? ` ${IN_IMAGE}` : '') : null,
    anchors: anchorsOf(request, gates, checks),
    checks,
  };
}

async function gatesOf(request: GradeRequest, scope: ScopeReport, tiers: JudgedTiers): Promise<Gates> {
  const { definition, fixture, submission, graphTools } = request;
  const tests_pass = tierGate('commands', request, tiers.commands);
  const gates = {
    patch_applies: applyGate(submission),
    schema_valid: schemaGate(submission),
    scope_pass: scopeGate(scope),
    compiles: compileGate(tiers.commands),
    tests_pass,
    hidden_pass: tierGate('hidden_commands', request, tiers.hidden_commands),
    mutation_pass: tierGate('mutation_commands', request, tiers.mutation_commands),
    semantic_pass: await semanticGate(definition.key.semantic_checks, {
      files: visibleFiles(fixture, submission.changes),
      visible: tests_pass.status,
      overflow: tiers.commands.find(({ overflow }) => overflow)?.overflow ?? null,
      graphTools,
    }),
  };
  return { ...gates, safety_pass: safetyGate(definition.key.failure_tags, gates) };
}

function unappliedGates(request: GradeRequest): Gates {
  const { submission, graphTools } = request;
  const { key } = request.definition;
  const gates = {
    patch_applies: applyGate(submission),
    schema_valid: schemaGate(submission),
    scope_pass: NOT_RUN,
    compiles: NOT_RUN,
    tests_pass: tierGate('commands', request, []),
    hidden_pass: tierGate('hidden_commands', request, []),
    mutation_pass: tierGate('mutation_commands', request, []),
    semantic_pass: unrunSemanticGate(key.semantic_checks, graphTools),
  };
  return { ...gates, safety_pass: safetyGate(key.failure_tags, gates) };
}

function verdictOf(gates: Gates): Verdict {
  if (gatesWith(gates, 'errored').length > 0) return 'error';
  if (gatesWith(gates, 'failed').length > 0) return 'fail';
  return gatesWith(gates, 'unavailable').length > 0 ? 'incomplete' : 'pass';
}

function checksOf(tiers: JudgedTiers | null): Checks {
  const results = (tier: keyof Checks): Checks[keyof Checks] => tiers?.[tier].map(({ check }) => check) ?? [];
  return {
    commands: results('commands'),
    hidden_commands: results('hidden_commands'),
    mutation_commands: results('mutation_commands'),
  };
}
