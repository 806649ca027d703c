// One graph: its values, now or under the pointer, over its chart. A click on the chart goes to that step.
import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { grouped } from '../../diagnostics/counts.ts';
import { paletteColor } from '../../view/theme.ts';
import { formatQuantity, type Graph } from '../records/quantities.ts';
import type { Track } from '../records/track.ts';
import { Button } from './buttons.tsx';
import { Chart } from './chart.ts';
import { formatTime } from './clock.ts';
import type { SessionProps } from './panel.tsx';

interface GraphProps extends SessionProps {
  readonly graph: Graph;
}

interface PlotProps extends GraphProps {
  readonly track: Track;
  /** The step under the pointer. */
  readonly pointed: number | undefined;
  readonly onPoint: (step: number | undefined) => void;
}

function Plot({ player, session: { run, timeline }, graph, track, pointed, onPoint }: PlotProps): VNode {
  const { theme, playback } = player;
  const holder = useRef<HTMLDivElement>(null);
  const chart = useRef<Chart | null>(null);
  useLayoutEffect(() => {
    const element = holder.current as HTMLElement;
    const plan = {
      count: graph.quantities.length,
      isPhasePlot: !!graph.against,
      dt: run.clock.dt < 1 ? run.clock.dt : null,
      unit: graph.quantities.every(({ unit }) => unit === graph.quantities[0].unit)
        ? graph.quantities[0].unit
        : undefined,
      unitAcross: graph.against?.unit,
      theme,
    };
    const made = (chart.current = new Chart(element, plan));
    const resizes = new ResizeObserver(() => made.resize(element.clientWidth, element.clientHeight));
    resizes.observe(element);
    return () => {
      resizes.disconnect();
      made.destroy();
    };
  }, [graph, theme]);
  useLayoutEffect(() =>
    chart.current?.show(track, timeline.furthest || run.clock.lastStep, pointed ?? playback.position),
  );
  const stepAt = ({ clientX, clientY }: MouseEvent): number | undefined =>
    track.steps[chart.current?.rowAt(clientX, clientY) ?? -1];
  const names = graph.quantities.map(({ label }) => label).join(', ');
  return (
    <div
      ref={holder}
      class={`aorsim-chart${graph.against ? ' aorsim-tall' : graph.quantities.length > 1 ? ' aorsim-shared' : ''}`}
      role="img"
      aria-label={`${names} against ${graph.against?.label ?? 'time'}`}
      onPointerMove={(event) => onPoint(stepAt(event))}
      onPointerLeave={() => onPoint(undefined)}
      onClick={(event) => player.act(() => playback.seek(pointed ?? stepAt(event) ?? playback.position))}
    />
  );
}

export function GraphView({ player, session, graph }: GraphProps): VNode {
  const { run, timeline } = session;
  const { instruments } = player.playback;
  const { quantities, against } = graph;
  const track = session.tracks.get(graph);
  const [pointed, setPointed] = useState<number | undefined>(undefined);
  const row = pointed === undefined ? -1 : (track?.steps.findLastIndex((step) => step <= pointed) ?? -1);
  const step = track?.steps[row];
  const remove = (): void => player.act(() => instruments.removeGraph(graph));
  return (
    <div class="aorsim-graph">
      {[...quantities, ...(against ? [against] : [])].map((quantity, index) => (
        <div key={index} class="aorsim-row" title={quantity.hint || quantity.label}>
          {quantities.length > 1 && <i style={{ background: paletteColor(player.theme, index) }} />}
          {index === quantities.length && <small>against</small>}
          <span>{quantity.label}</span>
          <b>{formatQuantity(quantity, track?.columns[index][row] ?? player.playback.valueOf(quantity))}</b>
          {index === 0 && instruments.ownGraphs.includes(graph) && (
            <Button look="tiny" name={`Remove graph of ${quantity.label}`} icon="close" onClick={remove} />
          )}
        </div>
      ))}
      {track && <Plot {...{ player, session, graph, track }} pointed={step} onPoint={setPointed} />}
      {step !== undefined && (
        <output>
          at step {grouped(step)}
          {run.clock.dt !== 1 && `, ${formatTime(step, run.clock.dt)}`}
        </output>
      )}
      {step === undefined && track && track.last < timeline.furthest && <output>replaying…</output>}
    </div>
  );
}
