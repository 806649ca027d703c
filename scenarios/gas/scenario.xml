<SimulationScenario scenarioName="Gas" scenarioTitle="A gas under a piston">
  <SimulationParameters simulationSteps="1800" stepDuration="1/60" timeUnit="s"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        Elastic discs start with one speed and soon have Maxwell's spread, from slow blue to fast red. Then the piston
        moves in, and the gas gets hot without any heat.
      </shortDescription>
    </documentation>
    <SpaceModel>
      <TwoDimensional xMax="30" yMax="18" physics="true" border="bounce"/>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="particles" label="Particles"
                      dataType="Integer" initialValue="300" minValue="10" maxValue="600"/>
      <GlobalVariable name="startSpeed" label="Speed" unit="m/s"
                      dataType="Float" initialValue="5" minValue="1" maxValue="10"/>
      <!-- Where the piston goes after five seconds. It follows the slider at once. -->
      <GlobalVariable name="pistonGoal" label="Goal of the piston" unit="m"
                      dataType="Float" initialValue="14" minValue="8" maxValue="29"/>
    </Globals>

    <!-- In two dimensions k T is the mean kinetic energy. For an ideal gas, pressure times area is N k T. -->
    <Statistics>
      <Variable name="kT" label="Temperature, as kT" unit="J"
                expr="Sim.all('Particle').reduce((sum, each) => sum + each.kineticEnergy, 0) / Sim.count('Particle')"/>
      <Variable name="pressure" label="Pressure" unit="N/m" expr="Sim.get('piston').pressure"/>
      <Variable name="area" label="Area" unit="m²" expr="18 * (Sim.get('piston').x - 0.5)"/>
    </Statistics>

    <EntityTypes>
      <PhysicalObjectType name="Particle" radius="0.14" m="1" restitution="1" friction="0" fixedRotation="true">
        <Attribute name="firstSpeed" type="Float" initialValue="Global.startSpeed"/>
      </PhysicalObjectType>
      <!-- Each blow adds to the gauge, which forgets within two seconds. -->
      <PhysicalObjectType name="Piston" physicsType="KINEMATIC" width="1" height="18" color="#8894a7">
        <Attribute name="pressure" type="Float"/>
        <Rate property="pressure" expr="-this.pressure / 2"/>
      </PhysicalObjectType>
    </EntityTypes>

    <EnvironmentRules>
      <EnvironmentRule name="FeelBlow">
        <WHEN eventType="CollisionEvent" eventVariable="blow" typeA="Piston" typeB="Particle"/>
        <DO><Code>blow.a.pressure += blow.impulse / (2 * blow.a.height)</Code></DO>
      </EnvironmentRule>
      <EnvironmentRule name="DrivePiston">
        <ON-EACH-SIMULATION-STEP/>
        <FOR-ObjectVariable variable="piston" objectType="Piston"/>
        <IF>Sim.time > 5</IF>
        <THEN><Code>piston.vx = Math.max(-0.8, Math.min(0.8, 2 * (Global.pistonGoal - piston.x)))</Code></THEN>
      </EnvironmentRule>
      <EnvironmentRule name="ColorBySpeed">
        <ON-EACH-SIMULATION-STEP/>
        <FOR-ObjectVariable variable="particle" objectType="Particle"/>
        <DO>
          <Code>
            const colors = ['#3b6fe0', '#1fa9c9', '#27b884', '#f2b630', '#f0703c', '#dc3545'];
            particle.color = colors[Math.min(5, Math.floor((2.5 * particle.speed) / particle.firstSpeed))];
          </Code>
        </DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>

  <InitialState>
    <PhysicalObject type="Piston" name="piston" x="29" y="9"/>
    <PhysicalObjects type="Particle" count="Global.particles" color="#27b884"
                     x="1 + (26.5 * (i + 0.5)) / Global.particles" y="1 + 16 * ((0.618034 * i) % 1)"/>
    <InitializationRule name="Scatter">
      <FOR-ObjectVariable variable="particle" objectType="Particle"/>
      <Code>
        const heading = Random.uniform(0, 2 * Math.PI);
        particle.vx = Global.startSpeed * Math.cos(heading);
        particle.vy = Global.startSpeed * Math.sin(heading);
      </Code>
    </InitializationRule>
  </InitialState>
</SimulationScenario>
