<!-- One walker a square metre, in a hall with columns that is divided into three by walls with doors. -->
<SimulationScenario>
  <SimulationParameters simulationSteps="1000" stepDuration="50" timeUnit="ms"/>
  <SimulationModel>
    <SpaceModel>
      <TwoDimensional xMax="Global.side + 30" yMax="Global.side" physics="true"/>
      <Route name="out" to="Exit" clearance="0.25"/>
    </SpaceModel>
    <Globals><GlobalVariable name="side" dataType="Integer" initialValue="100"/></Globals>
    <EntityTypes>
      <PhysicalObjectType name="Wall" physicsType="INFINITE_MASS"/>
      <PhysicalObjectType name="Exit" physicsType="INFINITE_MASS" sensor="true"/>
      <PhysicalAgentType name="Person" radius="0.2" m="70" route="out" walkSpeed="Random.uniform(1.1, 1.6)"/>
    </EntityTypes>
  </SimulationModel>
  <InitialState>
    <PhysicalObjects type="Wall" count="15" x="(Global.side * (1 + (i % 3))) / 3"
                     y="(Global.side * (Math.floor(i / 3) + 0.25 * (1 + (i % 3)))) / 5" width="0.2" height="0.16 * Global.side"/>
    <PhysicalObjects type="Wall" count="12" x="(Global.side * (0.5 + (i % 3))) / 3"
                     y="(Global.side * (0.5 + Math.floor(i / 3))) / 4" width="0.8" height="0.8"/>
    <PhysicalObject type="Exit" x="Global.side + 29" y="Global.side / 2" width="1" height="Global.side"/>
    <PhysicalAgents type="Person" count="Global.side ** 2" hasRandomPosition="true" region="[0, 0, Global.side, Global.side]"/>
  </InitialState>
</SimulationScenario>
