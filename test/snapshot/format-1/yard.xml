<SimulationScenario scenarioName="yard">
  <SimulationParameters simulationSteps="90" stepDuration="10" timeUnit="ms" randomSeed="5"/>
  <SimulationModel>
    <SpaceModel>
      <TwoDimensional xMax="40" yMax="20" gravity="9.81" physics="true" border="halt"/>
      <Forces><Drag objectType="Crate" coefficient="0.1"/></Forces>
    </SpaceModel>
    <Statistics>
      <Variable name="meanHeight"><Source aggregationFunction="avg"><ObjectProperty objectType="Ball" objectIdRef="5" property="y"/></Source></Variable>
      <Variable name="lottery"><Source computeOnlyAtEnd="true"><ValueExpr>Math.random()</ValueExpr></Source></Variable>
    </Statistics>
    <Globals>
      <GlobalVariable name="starts" dataType="Integer"/>
      <GlobalVariable name="ends" dataType="Integer"/>
      <GlobalVariable name="draw"/>
    </Globals>
    <EntityTypes>
      <PhysicalObjectType name="Ground" physicsType="INFINITE_MASS"/>
      <PhysicalObjectType name="Paddle" physicsType="KINEMATIC" width="2" height="0.2"/>
      <PhysicalObjectType name="Crate" width="1" height="1" materialType="Wood"/>
      <PhysicalObjectType name="Ball" radius="0.3">
        <Attribute name="heat" type="Float" initialValue="80"/>
        <Rate property="heat" expr="-this.heat"/>
      </PhysicalObjectType>
      <PhysicalAgentType name="Watcher" radius="0.3" physicsType="INFINITE_MASS" perceptionRadius="3" memorySize="4">
        <Attribute name="met" type="Integer"/>
        <Attribute name="lost" type="Integer"/>
        <ReactionRule name="Meet" agentVariable="me"><WHEN eventType="PerceptionStartEvent"/><DO><Code>me.met++</Code></DO></ReactionRule>
        <ReactionRule name="Lose" agentVariable="me"><WHEN eventType="PerceptionEndEvent"/><DO><Code>me.lost++</Code></DO></ReactionRule>
      </PhysicalAgentType>
    </EntityTypes>
    <EnvironmentRules>
      <EnvironmentRule name="Start"><WHEN eventType="CollisionStartEvent" typeA="Crate"/><DO><Code>Global.starts++</Code></DO></EnvironmentRule>
      <EnvironmentRule name="End"><WHEN eventType="CollisionEndEvent" typeA="Crate"/><DO><Code>Global.ends++</Code></DO></EnvironmentRule>
      <EnvironmentRule name="Meddle">
        <ON-EACH-SIMULATION-STEP/>
        <DO><Code>
          Global.draw = Math.random();
          Sim.get(21).length -= 0.002;
          Sim.get(8).applyForce(3, 0);
          if (Sim.step === 60) {
            Sim.destroy(Sim.get(4));
            Sim.create('Ball', { x: 36, y: 15, color: 'red' });
            Sim.get(6).vx = -1;
          }
          if (Sim.step === 70) Sim.get(10).x1 = 39;
          if (Sim.step > 60) Sim.log(Sim.step, Global.starts, Global.ends, Sim.get(9).met, Sim.get(9).lost, Global.draw);
        </Code></DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>
  <InitialState>
    <PhysicalObject type="Ground" id="1" x="5" y="1" width="8" height="1"/>
    <PhysicalObject type="Crate" id="2" x="5" y="2"/>
    <PhysicalObject type="Crate" id="3" x="5" y="3"/>
    <PhysicalObject type="Crate" id="4" x="5" y="4"/>
    <PhysicalObject type="Ball" id="5" x="14" y="15"/>
    <PhysicalObject type="Ball" id="6" x="20" y="13" m="4"/>
    <PhysicalObject type="Crate" id="7" x="25" y="15" rotZ="30"/>
    <PhysicalObject type="Ball" id="8" x="30" y="13"/>
    <PhysicalAgent type="Watcher" id="9" x="7" y="3"/>
    <PhysicalObject type="Ground" id="10" curve="2 + 0.1 * (x - 33) ** 2" x0="28" x1="38"/>
    <PhysicalObject type="Ball" id="11" x="31" y="2.8"/>
    <PhysicalObject type="Ball" id="12" x="15" y="0.5"/>
    <PhysicalObject type="Paddle" id="13" x="20" y="5" omegaZ="40"/>
    <Rod id="20" a="5" anchorB="12 16"/>
    <Rope id="21" a="6" anchorB="20 16"/>
    <Pivot id="22" a="7" at="24.6 15.2"/>
    <Spring id="23" a="8" anchorB="30 16" stiffness="20" damping="0.5"/>
  </InitialState>
</SimulationScenario>
