// What a new scenario starts as.

export const STARTER = `<SimulationScenario scenarioTitle="My scenario">
  <SimulationParameters simulationSteps="600" stepDuration="1/60" timeUnit="s"/>
  <SimulationModel>
    <SpaceModel>
      <TwoDimensional_LateralView xMax="16" yMax="10" physics="true" />
    </SpaceModel>
    <EntityTypes>
      <PhysicalObjectType name="Ball" radius="0.4" m="1" restitution="0.8" color="tomato"/>
      <PhysicalObjectType name="Ramp" physicsType="INFINITE_MASS"/>
    </EntityTypes>
  </SimulationModel>

  <!-- Change a number, and the scene follows. Type < to see what may stand here. -->
  <InitialState>
    <PhysicalObject type="Ramp" x="6" y="3" width="8" height="0.3" rotZ="-15"/>
    <PhysicalObjects type="Ball" count="6" x="3 + i" y="Random.uniform(6, 9)"/>
  </InitialState>
</SimulationScenario>
`;
