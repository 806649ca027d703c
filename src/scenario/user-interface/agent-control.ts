// Reads how a person plays an agent. A control whose action rule does not exist is warned of and left out.
import type { Report } from '../../diagnostics/report.ts';
import { suggest } from '../../diagnostics/suggest.ts';
import { childOf, childrenOf, positionOf, type Element } from '../element.ts';
import type { Scenario } from '../scenario.ts';
import { readPassage } from './markup.ts';
import { readCaption, readLabel, readOutputPanels } from './output-panels.ts';
import type { ActionForm, AgentControl, Argument, Listener, Role } from './presentation-types.ts';
import { readTexts } from './values.ts';

const KEY_NAMES: Partial<Record<string, string>> = {
  ...{ Left: 'ArrowLeft', Right: 'ArrowRight', Up: 'ArrowUp', Down: 'ArrowDown' },
  ...{ Spacebar: ' ', Esc: 'Escape', Del: 'Delete' },
};
const TAKES: Partial<Record<string, Argument['take']>> = {
  ...{ TargetTypeName: 'type', TargetObjectName: 'name', TargetObjectIdRef: 'id' },
  ...{ TargetX: 'x', TargetY: 'y' },
};

function readListener(listener: Element, execution: Element<'EXECUTE'>): Listener {
  const when = childOf(listener, 'WHEN/input');
  return {
    rule: execution.attributes.actionRule,
    keys: childrenOf(when, 'KeyboardEventExpr').map(({ attributes: { keyIdentifier: key, ...modifiers } }) => ({
      key: KEY_NAMES[key] ?? (key.length === 1 ? key.toLowerCase() : key),
      ...modifiers,
    })),
    clicks: childrenOf(when, 'MouseEventExpr').map(({ attributes }) => attributes),
    slots: childrenOf(execution, 'ArgumentSlot').map((slot) => ({
      ...slot.attributes,
      take: childOf(slot, 'TargetObjectPropertyValueExpr')?.attributes ?? TAKES[slot.children[0]?.kind],
    })),
  };
}

function readForm(form: Element<'UserActionForm' | 'MultiChoiceUserActionForm'>, report: Report): ActionForm {
  const { actionRule, image, positioning, enabledWhenEventOfType, enabledWhenInMessageOfType } = form.attributes;
  const common = {
    ...{ rule: actionRule, label: readLabel(form), image, positioning },
    ...{ eventType: enabledWhenEventOfType, messageType: enabledWhenInMessageOfType },
    fields: childrenOf(form, 'ActionRuleParameterUI').map((field) => ({
      ...field.attributes,
      ...readCaption(field),
      stepSize: field.attributes.stepSize ?? field.attributes.sliderStepSize,
    })),
  };
  if (form.kind === 'UserActionForm') return common;
  const choice = {
    parameter: form.attributes.actionRuleParameter,
    isMultiple: form.attributes.allowMultiSelection ?? false,
    question: readPassage(form, report),
    options: childrenOf(childOf(form, 'Options'), 'Option').map((option) => ({
      value: option.attributes.value,
      label: readTexts(option),
      isDefault: option.attributes.default ?? false,
    })),
  };
  return { ...common, choice };
}

function readRole(element: Element<'AgentControlByAgentType'>, scenario: Scenario, report: Report): Role {
  const { type, playableAgents, suspendReactionRules = [] } = element.attributes;
  const declared = scenario.objectTypes.get(type)?.declared.lineage.toReversed() ?? [];
  const actions = declared.flatMap((each) => childrenOf(each.element, 'ActionRule'));
  const kin = [...scenario.objectTypes.values()].filter(({ lineage }) => lineage.includes(type));
  const reactions = [...declared, ...kin.map((each) => each.declared)].flatMap((each) =>
    childrenOf(each.element, 'ReactionRule'),
  );
  const exists = (name: string, rules: { attributes: { name: string } }[], at: Element, attribute: string): boolean => {
    const names = rules.map(({ attributes }) => attributes.name);
    const message = `${type} has no ${rules === actions ? 'action' : 'reaction'} rule ${name}`;
    if (names.includes(name)) return true;
    report.warning(positionOf(at, attribute), { code: 'unknown-name', message, hint: suggest(name, names) });
    return false;
  };
  const hasRule = (user: Element<'EXECUTE' | 'UserActionForm' | 'MultiChoiceUserActionForm'>): boolean =>
    exists(user.attributes.actionRule, actions, user, 'actionRule');
  const parametersOf = (rule: Element): Role['parameters'][string] =>
    childrenOf(rule, 'RuleParameter').map(({ attributes: { name, type = '', itemType } }) => ({
      ...{ name, type: itemType ?? type },
      literals: scenario.enumerations.get(itemType ?? type),
    }));
  return {
    type,
    playable: playableAgents,
    suspended: suspendReactionRules.filter((name) => exists(name, reactions, element, 'suspendReactionRules')),
    parameters: Object.fromEntries(actions.map((rule) => [rule.attributes.name, parametersOf(rule)])),
    panels: readOutputPanels(element, report),
    forms: childrenOf(element, 'UserActionForm', 'MultiChoiceUserActionForm')
      .filter(hasRule)
      .map((form) => readForm(form, report)),
    listeners: childrenOf(element, 'UserActionEventListener').flatMap((listener) => {
      const execution = childOf(listener, 'EXECUTE');
      return execution && hasRule(execution) ? [readListener(listener, execution)] : [];
    }),
  };
}

function controlOf({ root }: Scenario): Element<'AgentControlUI'> | undefined {
  return childOf(childOf(childOf(root, 'UserInterface'), 'AnimationUI'), 'AgentControlUI');
}

export function readAgentControl(scenario: Scenario, report: Report): AgentControl | undefined {
  const control = controlOf(scenario);
  const roles = childrenOf(control, 'AgentControlByAgentType').map((role) => readRole(role, scenario, report));
  return control && { ...control.attributes, roles };
}

/** Whether a reaction rule of this name rests while a person plays some agent. */
export function canBeSuspended(scenario: Scenario, rule: string): boolean {
  const roles = childrenOf(controlOf(scenario), 'AgentControlByAgentType');
  return roles.some(({ attributes }) => attributes.suspendReactionRules?.includes(rule));
}
