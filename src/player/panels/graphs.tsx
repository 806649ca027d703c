// The graphs of a run, and the form that adds one.
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { isEnergyOfInterest } from '../records/energy.ts';
import { energyQuantities, globalQuantities, objectQuantities, type Quantity } from '../records/quantities.ts';
import { EnergyBar, Histogram } from './bars.tsx';
import { Button } from './buttons.tsx';
import { GraphView } from './graph.tsx';
import { Panel, type SessionProps } from './panel.tsx';

/** Those of the user's graphs stay on offer, so that one object can be plotted against another. */
function quantitiesOnOffer({ player, session: { run, selected } }: SessionProps): Map<string, Quantity> {
  const all = [
    ...(selected ? objectQuantities(selected) : []),
    ...player.playback.instruments.graphs.flatMap(({ quantities, hasNoChart }) => (hasNoChart ? [] : quantities)),
    ...energyQuantities(run),
    ...globalQuantities(run, player.language),
  ];
  return new Map(all.map((quantity) => [quantity.key, quantity]));
}

function NewGraph({ onDone, ...props }: SessionProps & { onDone: () => void }): VNode {
  const { player, session } = props;
  const offer = quantitiesOnOffer(props);
  const [[y, x], choose] = useState(['', '']);
  const plotted = offer.get(y) ?? [...offer.values()].at(0);
  const options = (chosen: string | undefined): VNode[] =>
    [...offer.values()].map(({ key, label }) => (
      <option key={key} value={key} selected={key === chosen}>
        {label}
      </option>
    ));
  const add = (): void => {
    if (plotted)
      player.act(() => player.playback.instruments.addGraph({ quantities: [plotted], against: offer.get(x) }));
    onDone();
  };
  return (
    <div class="aorsim-new-graph">
      <span>Plot</span>
      <select aria-label="Plot" onChange={({ currentTarget }) => choose([currentTarget.value, x])}>
        {options(plotted?.key)}
      </select>
      <span>against</span>
      <select aria-label="Against" onChange={({ currentTarget }) => choose([y, currentTarget.value])}>
        <option value="">time</option>
        {options(x)}
      </select>
      <small>{!session.selected && 'Select an object to plot its properties.'}</small>
      <Button look="link" name="Add" icon="plus" isDisabled={!plotted} onClick={add} />
    </div>
  );
}

export function Graphs(props: SessionProps): VNode {
  const { player, session } = props;
  const { ownGraphs, statistics } = player.playback.instruments;
  const [isAdding, setAdding] = useState(false);
  const graphs = [...ownGraphs.toReversed(), ...statistics];
  const save = (): void => player.act(() => player.downloads.saveData());
  const hasData = graphs.length > 0 && session.timeline.furthest > 0;
  const tools = (
    <>
      <Button look="link" name="New graph" icon="plus" isPressed={isAdding} onClick={() => setAdding(!isAdding)} />
      <Button look="tiny" name="Download data" icon="download" isDisabled={!hasData} onClick={save} />
    </>
  );
  return (
    <Panel title="Graphs" tools={tools}>
      {isAdding && <NewGraph {...props} onDone={() => setAdding(false)} />}
      {isEnergyOfInterest(session.run) && <EnergyBar {...props} />}
      {graphs.map((graph) => (
        <GraphView key={graph} {...props} graph={graph} />
      ))}
      {session.distributions.map((distribution, index) => (
        <Histogram key={index} {...props} distribution={distribution} />
      ))}
    </Panel>
  );
}
