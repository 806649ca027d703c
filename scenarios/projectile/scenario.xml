<SimulationScenario scenarioName="Projectile" scenarioTitle="A shot through vacuum and through air">
  <SimulationParameters simulationSteps="270" stepDuration="1/60" timeUnit="s"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        Two balls leave together. The blue one feels only gravity and draws a parabola; the orange one also feels the
        air, and comes down short and steep. Which angle throws each of them farthest?
      </shortDescription>
    </documentation>
    <SpaceModel>
      <TwoDimensional_LateralView xMax="50" yMax="24" physics="true" gravity="Global.g" border="open"/>
      <Forces><Drag objectType="AirBall" coefficient="Global.drag" exponent="2"/></Forces>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="speed" label="Speed" unit="m/s"
                      dataType="Float" initialValue="21" minValue="5" maxValue="21.5"/>
      <GlobalVariable name="angle" label="Angle" unit="°"
                      dataType="Float" initialValue="55" minValue="5" maxValue="85"/>
      <GlobalVariable name="drag" label="Drag" unit="kg/m"
                      dataType="Float" initialValue="0.02" minValue="0" maxValue="0.2"/>
      <GlobalVariable name="g" label="Gravity" unit="m/s²"
                      dataType="Float" initialValue="9.81" minValue="9.7" maxValue="25"/>
    </Globals>

    <!-- From the muzzle. In vacuum the range is speed² sin(2 angle) / g. -->
    <Statistics>
      <Variable name="distanceInVacuum" label="Distance in vacuum" unit="m" expr="Sim.get('vacuum').x - 2"/>
      <Variable name="distanceInAir" label="Distance in air" unit="m" expr="Sim.get('air').x - 2"/>
      <Variable name="heightInVacuum" label="Height in vacuum" unit="m" expr="Sim.get('vacuum').y - 1.4"/>
      <Variable name="heightInAir" label="Height in air" unit="m" expr="Sim.get('air').y - 1.4"/>
    </Statistics>

    <EntityTypes>
      <PhysicalObjectType name="Ground" shape2D="plane"/>
      <PhysicalObjectType name="Mark" physicsType="INFINITE_MASS" radius="0.13" layer="2"/>
      <!-- With enough grip and no turning, a ball stays where it lands. -->
      <PhysicalObjectType name="Ball" radius="0.4" m="1" restitution="0" friction="20" fixedRotation="true"
                          x="2" y="1.4" color="#2f7de1"
                          vx="Global.speed * Math.cos((Global.angle * Math.PI) / 180)"
                          vy="Global.speed * Math.sin((Global.angle * Math.PI) / 180)"/>
      <PhysicalObjectType name="AirBall" superType="Ball" color="#ec6a3a" layer="1"/>
    </EntityTypes>

    <EnvironmentRules>
      <!-- A mark every tenth of a second, as a stroboscope would show it. -->
      <EnvironmentRule name="LeaveMark">
        <ON-EACH-SIMULATION-STEP/>
        <FOR-ObjectVariable variable="ball" objectType="Ball"/>
        <IF>Sim.step % 6 === 0 &amp;&amp; ball.speed > 0.01</IF>
        <THEN><Code>Sim.create('Mark', { x: ball.x, y: ball.y, color: ball.color })</Code></THEN>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>

  <!-- Each ball has a layer and a ground of its own, so the two never meet. -->
  <InitialState>
    <PhysicalObjects type="Ground" count="2" y="1" layer="i"/>
    <PhysicalObject type="Ball" name="vacuum" label="vacuum"/>
    <PhysicalObject type="AirBall" name="air" label="air"/>
  </InitialState>
</SimulationScenario>
