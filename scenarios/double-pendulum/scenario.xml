<SimulationScenario scenarioName="DoublePendulum" scenarioTitle="Two double pendulums">
  <SimulationParameters simulationSteps="1800" stepDuration="1/60" timeUnit="s"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        Two double pendulums start a hundredth of a degree apart. For some seconds they move as one, and then they
        have nothing in common but their energy. From a small angle they stay together.
      </shortDescription>
    </documentation>
    <SpaceModel>
      <TwoDimensional_LateralView xMax="6" yMax="4.6" autoKinematics="true" border="open"/>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="angle" label="Angle" unit="°"
                      dataType="Float" initialValue="125" minValue="5" maxValue="179"/>
      <GlobalVariable name="difference" label="Difference between the two" unit="°"
                      dataType="Float" initialValue="0.01" minValue="0" maxValue="1"/>
      <GlobalVariable name="lowerMass" label="Lower mass" unit="kg"
                      dataType="Float" initialValue="1" minValue="0.1" maxValue="3"/>
    </Globals>

    <!-- On a logarithmic scale the distance between the tips grows along a line. -->
    <Statistics>
      <Variable name="log10Distance" label="Distance between the tips" unit="log₁₀ m"
                expr="Math.log10(Space.distance(Sim.get(2), Sim.get(4)) + 1e-9)"/>
      <Variable name="kineticEnergy" label="Kinetic energy" unit="J" expr="Sim.energy.kinetic"/>
      <Variable name="energy" label="Total energy" unit="J" expr="Sim.energy.total"/>
    </Statistics>

    <EntityTypes>
      <PhysicalObjectType name="Bob" radius="0.11"/>
      <PhysicalObjectType name="Mark" physicsType="INFINITE_MASS" radius="0.012" z="-1">
        <Attribute name="born" type="Integer" initialValue="Sim.step"/>
      </PhysicalObjectType>
    </EntityTypes>

    <EnvironmentRules>
      <EnvironmentRule name="Trace">
        <ON-EACH-SIMULATION-STEP/>
        <DO>
          <Code>
            for (const { x, y, color } of [Sim.get(2), Sim.get(4)]) Sim.create('Mark', { x, y, color });
            for (const mark of Sim.all('Mark')) if (Sim.step - mark.born > 72) Sim.destroy(mark);
          </Code>
        </DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>

  <!-- Bobs 1 and 2 are the first pendulum, 3 and 4 the second. Each rod is 1 m long. -->
  <InitialState>
    <InitializationRule name="Build">
      <Code>
        for (const [twin, color] of ['#2f7de1', '#ec6a3a'].entries()) {
          const angle = ((Global.angle + twin * Global.difference) * Math.PI) / 180;
          const at = (length) => ({ x: 3 + length * Math.sin(angle), y: 2.3 - length * Math.cos(angle), color });
          const upper = Sim.create('Bob', { id: 2 * twin + 1, m: 1, ...at(1) });
          const lower = Sim.create('Bob', { id: 2 * twin + 2, m: Global.lowerMass, ...at(2) });
          Sim.create('Rod', { a: upper, anchorB: [3, 2.3], color });
          Sim.create('Rod', { a: lower, b: upper, color });
        }
      </Code>
    </InitializationRule>
  </InitialState>
</SimulationScenario>
