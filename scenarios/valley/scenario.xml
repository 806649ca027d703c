<SimulationScenario scenarioName="Valley" scenarioTitle="A ball in a valley">
  <SimulationParameters simulationSteps="1800" stepDuration="1/60" timeUnit="s"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        A ball rolls through two valleys and trades height for speed and back. While it grips, it always regains the
        height that it started from. With less grip it slips and loses energy; with none it slides for ever.
      </shortDescription>
    </documentation>
    <SpaceModel>
      <TwoDimensional_LateralView xMax="20" yMax="10" physics="true" border="open"/>
      <Forces><Drag coefficient="Global.drag"/></Forces>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="startX" label="Place of the ball" unit="m"
                      dataType="Float" initialValue="2.2" minValue="1.5" maxValue="9.5"/>
      <GlobalVariable name="hill" label="Height of the hill" unit="m"
                      dataType="Float" initialValue="2.6" minValue="0" maxValue="5"/>
      <GlobalVariable name="grip" label="Grip" dataType="Float" initialValue="1" minValue="0" maxValue="1.5"/>
      <GlobalVariable name="drag" label="Drag" unit="kg/s"
                      dataType="Float" initialValue="0" minValue="0" maxValue="0.5"/>
    </Globals>

    <Statistics>
      <Variable name="kinetic" label="Kinetic energy" unit="J" expr="Sim.get('ball').kineticEnergy"/>
      <Variable name="potential" label="Potential energy" unit="J" expr="9.81 * Sim.get('ball').y"/>
      <Variable name="total" label="Total energy" unit="J"
                expr="SimStatistics.kinetic.getValue() + SimStatistics.potential.getValue()"/>
    </Statistics>

    <EntityTypes>
      <PhysicalObjectType name="Ground" shape2D="curve" x0="0.5" x1="19.5"
                          curve="0.8 + 0.075 * (x - 10) ** 2 + Global.hill * Math.exp(-((x - 10) ** 2) / 12)"/>
      <PhysicalObjectType name="Level" shape2D="segment" points="0,0 20,0" layer="1" color="#dfa31270"/>
      <PhysicalObjectType name="Ball" radius="0.5" m="1" inertia="sphere" restitution="0" friction="Global.grip"
                          color="#ec6a3a"/>
    </EntityTypes>
  </SimulationModel>

  <InitialState>
    <PhysicalObject type="Ground" name="ground"/>
    <PhysicalObject type="Level" y="Sim.get('ground').centerAt(Global.startX, 0.5).y"/>
    <PhysicalObject type="Ball" name="ball" x="Sim.get('ground').centerAt(Global.startX, 0.5).x"
                    y="Sim.get('ground').centerAt(Global.startX, 0.5).y"/>
  </InitialState>
</SimulationScenario>
