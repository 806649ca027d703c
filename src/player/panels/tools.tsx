// The switches for what is drawn on the scene, and the buttons of the view.
import type { VNode } from 'preact';
import type { Layer } from '../instruments.ts';
import type { Player } from '../player.ts';
import type { Session } from '../session.ts';
import { ZOOM_STEP } from '../input/shortcuts.ts';
import { Button, type Icon } from './buttons.tsx';

type Switch = [layer: Layer, name: string, icon: Icon];

/** Those that can show anything in this scenario. */
function switchesFor({ run: { definition, spaceModel }, scene }: Session): Switch[] {
  const { kind, autoKinematics, autoCollisionDetection } = spaceModel;
  const hasBodies = scene.hasPlaces && definition.objectTypes.some(({ isPhysical }) => isPhysical);
  const all: [boolean, ...Switch][] = [
    [hasBodies, 'trails', 'Trails', 'trail'],
    [hasBodies && autoKinematics, 'velocities', 'Velocity', 'arrow'],
    [hasBodies && autoKinematics && kind !== 'grid', 'forces', 'Force', 'force'],
    [hasBodies, 'labels', 'Labels', 'tag'],
    [kind !== 'none' && kind !== 'lanes', 'grid', 'Grid', 'grid'],
    [definition.objectTypes.some(({ senses }) => senses !== null), 'perception', 'Perception', 'eye'],
    [scene.heatMaps !== undefined, 'fields', 'Fields', 'waves'],
    [autoCollisionDetection, 'contacts', 'Contacts', 'spark'],
  ];
  return all.filter(([isUseful]) => isUseful).map(([, ...rest]) => rest);
}

export function Tools({ player }: { player: Player }): VNode {
  const { playback, camera, downloads, canvas } = player;
  const on = (change: () => void) => (): void => player.act(change);
  return (
    <div class="aorsim-tools">
      <div class="aorsim-tool-group">
        {(playback.session ? switchesFor(playback.session) : []).map(([layer, name, icon]) => (
          <Button
            key={layer}
            look="tool"
            name={name}
            icon={icon}
            isPressed={playback.instruments.layers[layer]}
            onClick={on(() => playback.toggleLayer(layer))}
          />
        ))}
      </div>
      <div class="aorsim-tool-group">
        <Button name="Zoom out" icon="minus" shortcut="-" onClick={on(() => camera.zoomBy(1 / ZOOM_STEP))} />
        <Button name="Zoom in" icon="plus" shortcut="+" onClick={on(() => camera.zoomBy(ZOOM_STEP))} />
        <Button name="Whole scene" icon="whole" shortcut="0" onClick={on(() => player.showWholeScene())} />
        <Button name="Download picture" icon="camera" onClick={() => downloads.savePicture(canvas)} />
      </div>
    </div>
  );
}
