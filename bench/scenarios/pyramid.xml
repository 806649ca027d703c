<!-- A pyramid of boxes, each resting on two. A base of 100 makes 5,050. -->
<SimulationScenario>
  <SimulationParameters simulationSteps="1000" stepDuration="1/60" timeUnit="s"/>
  <SimulationModel>
    <SpaceModel><TwoDimensional_LateralView xMax="Global.base + 10" yMax="Global.base + 5" physics="true" border="open"/></SpaceModel>
    <Globals><GlobalVariable name="base" dataType="Integer" initialValue="100"/></Globals>
    <EntityTypes>
      <PhysicalObjectType name="Floor" physicsType="INFINITE_MASS" height="2" restitution="0" friction="0.6"/>
      <PhysicalObjectType name="Box" width="1" height="1" restitution="0" friction="0.6"/>
    </EntityTypes>
  </SimulationModel>
  <InitialState>
    <PhysicalObject type="Floor" x="Global.base / 2 + 5" y="-1" width="Global.base + 10"/>
    <InitializationRule name="Stack">
      <Code>
        for (let row = 0; Global.base > row; row++)
          for (let place = 0; Global.base - row > place; place++) Sim.create('Box', { x: 5.5 + place + row / 2, y: 0.5 + row });
      </Code>
    </InitializationRule>
  </InitialState>
</SimulationScenario>
