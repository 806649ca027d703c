<SimulationScenario scenarioName="Cradle" scenarioTitle="Newton's cradle">
  <SimulationParameters simulationSteps="1200" stepDuration="1/60" timeUnit="s"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        As many balls fly off as came in, because each blow is handed on from ball to ball. Make them a little less
        elastic, and in the end they all swing together.
      </shortDescription>
    </documentation>
    <SpaceModel>
      <TwoDimensional_LateralView xMax="4.4" yMax="2.4" physics="true" border="open"/>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="lifted" label="Balls lifted" dataType="Integer" initialValue="2" minValue="1" maxValue="4"/>
      <GlobalVariable name="angle" label="Angle" unit="°"
                      dataType="Float" initialValue="40" minValue="5" maxValue="60"/>
      <GlobalVariable name="elasticity" label="Elasticity"
                      dataType="Float" initialValue="1" minValue="0.5" maxValue="1"/>
      <!-- How far the ball with this id is drawn aside at the start, in radians. -->
      <GlobalFunction name="swingOf" resultType="Float">
        <Parameter name="id" type="Integer"/>
        <Body>return id > Global.lifted ? 0 : (Global.angle * Math.PI) / 180;</Body>
      </GlobalFunction>
    </Globals>

    <Statistics>
      <Variable name="first" label="Velocity of the first ball" unit="m/s" expr="Sim.get(1).vx"/>
      <Variable name="last" label="Velocity of the last ball" unit="m/s" expr="Sim.get(5).vx"/>
      <Variable name="momentum" label="Momentum" unit="kg·m/s"
                expr="Sim.all('Ball').reduce((sum, ball) => sum + ball.m * ball.vx, 0)"/>
      <Variable name="kineticEnergy" label="Kinetic energy" unit="J"
                expr="Sim.all('Ball').reduce((sum, ball) => sum + ball.kineticEnergy, 0)"/>
    </Statistics>

    <EntityTypes>
      <PhysicalObjectType name="Beam" physicsType="INFINITE_MASS" shape2D="capsule" width="2" height="0.08"/>
      <PhysicalObjectType name="Ball" radius="0.16" m="1" inertia="sphere" restitution="Global.elasticity" friction="0"/>
    </EntityTypes>
  </SimulationModel>

  <InitialState>
    <PhysicalObject type="Beam" x="2.2" y="2.1"/>
    <PhysicalObjects type="Ball" rangeStartID="1" rangeEndID="5"
                     x="1.24 + 0.32 * i - 1.5 * Math.sin(Global.swingOf(i))" y="2.1 - 1.5 * Math.cos(Global.swingOf(i))"/>
    <InitializationRule name="Hang">
      <FOR-ObjectVariable variable="ball" objectType="Ball"/>
      <Code>Sim.create('Rope', { a: ball, anchorB: [1.24 + 0.32 * ball.id, 2.1] })</Code>
    </InitializationRule>
  </InitialState>
</SimulationScenario>
