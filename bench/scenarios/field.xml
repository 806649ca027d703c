<!-- A field alone, with one pass in each step. -->
<SimulationScenario>
  <SimulationParameters simulationSteps="1000" stepDuration="1" timeUnit="s"/>
  <SimulationModel>
    <SpaceModel>
      <TwoDimensional xMax="Global.side" yMax="Global.side"/>
      <Field name="ink" diffusion="0.15" decay="0.01" initialValue="(x + 2 * y) % 7"/>
    </SpaceModel>
    <Globals><GlobalVariable name="side" dataType="Integer" initialValue="1000"/></Globals>
    <Statistics><Variable name="outcome" expr="Field.ink.max" computeOnlyAtEnd="true"/></Statistics>
  </SimulationModel>
</SimulationScenario>
