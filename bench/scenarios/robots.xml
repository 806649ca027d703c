<!-- Robots among as many obstacles. They steer alike with and without the sensor, so that both runs have the same motion. -->
<SimulationScenario>
  <SimulationParameters simulationSteps="1000000" stepDuration="1/60" timeUnit="s"/>
  <SimulationModel>
    <SpaceModel><TwoDimensional xMax="Math.sqrt(10 * Global.count)" yMax="Math.sqrt(10 * Global.count)" physics="true"/></SpaceModel>
    <Globals><GlobalVariable name="count" dataType="Integer" initialValue="1000"/></Globals>
    <EntityTypes>
      <PhysicalObjectType name="Crate" physicsType="INFINITE_MASS" width="0.8" height="0.5"/>
      <PhysicalAgentType name="Robot" radius="0.2" m="5" autoPerception="false">
        <Attribute name="nearest" type="Float"/>
        <RangeSensor name="lidar" rays="9" spread="180" range="5"/>
        <Drive track="0.3" maxForce="20"/>
        <ReactionRule name="Wander" agentVariable="me">
          <ON-EACH-SIMULATION-STEP/>
          <DO><Code>
            me.nearest = Math.min(...me.lidar);
            me.drive(0.5, (Sim.step - 7 * me.id) % 120 > 20 ? 0.5 : -0.5);
          </Code></DO>
        </ReactionRule>
      </PhysicalAgentType>
    </EntityTypes>
  </SimulationModel>
  <InitialState>
    <PhysicalObjects type="Crate" count="Global.count" hasRandomPosition="true" rotZ="Random.uniform(180)"/>
    <PhysicalAgents type="Robot" count="Global.count" hasRandomPosition="true" rotZ="Random.uniform(360)"/>
  </InitialState>
</SimulationScenario>
