// The scenario's introduction and help, built from harmless elements and never from HTML.
import { h, type ComponentChild, type VNode } from 'preact';
import type { Markup, Passage } from '../../scenario/user-interface/presentation-types.ts';
import { inLanguage } from '../../view/texts.ts';
import type { Play } from './play.ts';

/** What every part of a game's surroundings is shown with. */
export interface Shown {
  readonly play: Play;
  readonly language: string;
}

export function Picture({ play, name, alt = '' }: { play: Play; name?: string; alt?: string }): VNode | null {
  const address = play.media.get(name ?? '');
  return address ? <img src={address} alt={alt} /> : alt ? <span>{alt}</span> : null;
}

export function PassageText({ play, language, passage }: Shown & { passage: Passage }): VNode {
  const build = (part: Markup): ComponentChild => {
    if (typeof part === 'string') return part;
    if ('image' in part) return <Picture play={play} name={part.image} alt={part.alt} />;
    const link = part.href === undefined ? null : { href: part.href, target: '_blank', rel: 'noopener noreferrer' };
    return h(part.tag, link, ...part.children.map(build));
  };
  return <div class="aorsim-passage">{inLanguage(passage, language)?.map(build)}</div>;
}
