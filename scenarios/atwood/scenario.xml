<SimulationScenario scenarioName="Atwood" scenarioTitle="Atwood's machine">
  <SimulationParameters simulationSteps="360" stepDuration="1/60" timeUnit="s"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        Two weights on one rope fall in slow motion, at g (M - m) / (M + m). The tension lies between their two
        weights, until the heavy one lands and the other is left to fly and jerk the rope taut again.
      </shortDescription>
    </documentation>
    <SpaceModel>
      <TwoDimensional_LateralView xMax="8" yMax="7" physics="true" gravity="Global.g" border="open"/>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="leftMass" label="Left mass" unit="kg"
                      dataType="Float" initialValue="2.2" minValue="1" maxValue="4"/>
      <GlobalVariable name="rightMass" label="Right mass" unit="kg"
                      dataType="Float" initialValue="2" minValue="1" maxValue="4"/>
      <GlobalVariable name="g" label="Gravity" unit="m/s²"
                      dataType="Float" initialValue="9.81" minValue="1" maxValue="25"/>
    </Globals>

    <!-- The tension is cut off at twice the greater weight, or one jerk would dwarf the rest of the plot. -->
    <Statistics>
      <Variable name="leftHeight" label="Height of the left weight" unit="m"
                expr="Sim.get('left').y - Sim.get('left').height / 2 - 0.5"/>
      <Variable name="rightVelocity" label="Velocity of the right weight" unit="m/s" expr="Sim.get('right').vy"/>
      <Variable name="tension" label="Tension" unit="N"
                expr="Math.min(Sim.get('rope').force, 2 * Global.g * Math.max(Sim.get('left').m, Sim.get('right').m))"/>
    </Statistics>

    <EntityTypes>
      <PhysicalObjectType name="Floor" shape2D="plane"/>
      <PhysicalObjectType name="Weight" width="0.6" y="2.7" restitution="0"/>
    </EntityTypes>
  </SimulationModel>

  <InitialState>
    <PhysicalObject type="Floor" y="0.5"/>
    <PhysicalObject type="Weight" id="1" name="left" x="3" m="Global.leftMass" height="0.3 * Global.leftMass"
                    color="#2f7de1"/>
    <PhysicalObject type="Weight" id="2" name="right" x="5" m="Global.rightMass" height="0.3 * Global.rightMass"
                    color="#ec6a3a"/>
    <Pulley name="rope" a="1" b="2" wheelA="3 6.6" wheelB="5 6.6"/>
  </InitialState>
</SimulationScenario>
