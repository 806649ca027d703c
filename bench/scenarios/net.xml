<!-- A square of discs, with a pivot halfway between every two neighbours. It hangs from the middle of its top row. -->
<SimulationScenario>
  <SimulationParameters simulationSteps="1000" stepDuration="1/60" timeUnit="s"/>
  <SimulationModel>
    <SpaceModel><TwoDimensional_LateralView xMax="2 * Global.side" yMax="1.5 * Global.side" physics="true" border="open"/></SpaceModel>
    <Globals><GlobalVariable name="side" dataType="Integer" initialValue="50"/></Globals>
    <EntityTypes>
      <PhysicalObjectType name="Knot" radius="0.3" restitution="0" friction="0.3"/>
      <PhysicalObjectType name="Hook" superType="Knot" physicsType="INFINITE_MASS"/>
    </EntityTypes>
  </SimulationModel>
  <InitialState>
    <InitializationRule name="Knit">
      <Code>
        const side = Global.side, knots = [];
        const join = (a, b) => {
          if (a.type === 'Knot' || b.type === 'Knot') Sim.create('Pivot', { a, b, at: [(a.x + b.x) / 2, (a.y + b.y) / 2] });
        };
        for (let i = 0; side * side > i; i++) {
          const column = i % side, row = Math.floor(i / side);
          const isHook = row === 0 &amp;&amp; side / 4 > Math.abs(column - (side - 1) / 2);
          knots.push(Sim.create(isHook ? 'Hook' : 'Knot', { x: side / 2 + column, y: 1.4 * side - row }));
          if (column > 0) join(knots[i], knots[i - 1]);
          if (row > 0) join(knots[i], knots[i - side]);
        }
      </Code>
    </InitializationRule>
  </InitialState>
</SimulationScenario>
