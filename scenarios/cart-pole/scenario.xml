<SimulationScenario scenarioName="CartPole" scenarioTitle="Balance a pole">
  <SimulationParameters simulationSteps="1500" stepDuration="20" timeUnit="ms"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        To catch a falling pole, the cart must run under it. A rule does that until you push with the left or right arrow.
        Nothing else acts along the rail, so the momentum of cart and pole is the sum of all pushes times their time.
      </shortDescription>
    </documentation>
    <SpaceModel>
      <TwoDimensional_LateralView xMax="6" yMax="3" physics="true" border="open"/>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="tilt" label="Tilt" unit="°"
                      dataType="Float" initialValue="10" minValue="0" maxValue="25"/>
      <GlobalVariable name="greatestPush" label="Greatest push" unit="N"
                      dataType="Float" initialValue="10" minValue="1" maxValue="30"/>
    </Globals>

    <Statistics>
      <Variable name="angle" label="Angle of the pole" unit="°" expr="Sim.get('pole').rotZ"/>
      <Variable name="momentum" label="Momentum" unit="kg·m/s"
                expr="Sim.all('Physical').reduce((sum, body) => sum + body.m * body.vx, 0)"/>
      <Variable name="impulseGiven" label="Impulse given" unit="N·s" expr="Sim.get('cart').impulse"/>
    </Statistics>

    <EntityTypes>
      <PhysicalObjectType name="Pole" shape2D="capsule" width="0.07" height="1" m="0.1" color="#ec6a3a"/>
      <PhysicalAgentType name="Cart" width="0.6" height="0.3" m="1" autoPerception="false" color="#2f7de1">
        <Attribute name="effort" type="Float" minValue="-1" maxValue="1"/>
        <Attribute name="push" type="Float"/>
        <Attribute name="impulse" type="Float"/>
        <Attribute name="manual" type="Boolean"/>
        <Learner observe="[Sim.get('rail').position, this.vx, Sim.get('pole').rotZ, Sim.get('pole').omegaZ]" act="effort"
                 reward="1" done="Math.abs(Sim.get('pole').rotZ) > 30 || Math.abs(Sim.get('rail').position) > 2.3"/>
        <ReactionRule name="Push" agentVariable="me">
          <ON-EACH-SIMULATION-STEP/>
          <DO>
            <Code>
              me.impulse += me.push * Sim.dt;
              me.push = me.effort * Global.greatestPush;
              me.applyForce(me.push, 0);
            </Code>
          </DO>
        </ReactionRule>
      </PhysicalAgentType>
    </EntityTypes>

    <EnvironmentRules>
      <!-- A program that learns sets the effort after this rule, and so takes its place. -->
      <EnvironmentRule name="Balance">
        <ON-EACH-SIMULATION-STEP/>
        <DO>
          <Code>
            const cart = Sim.get('cart');
            const pole = Sim.get('pole');
            const key = Input.isDown('ArrowRight') - Input.isDown('ArrowLeft');
            if (key !== 0) cart.manual = true;
            // It first goes away from the middle, so that the pole leans toward it.
            const wish = 2 * Sim.get('rail').position + 3 * cart.vx - 0.7 * pole.rotZ - 0.14 * pole.omegaZ;
            cart.effort = cart.manual ? key : wish / Global.greatestPush;
          </Code>
        </DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>

  <InitialState>
    <PhysicalAgent type="Cart" name="cart" x="3" y="1.3"/>
    <PhysicalObject type="Pole" name="pole" rotZ="Global.tilt" omegaZ="Random.uniform(-20, 20)"
                    x="3 - 0.5 * Math.sin(Global.tilt * Math.PI / 180)" y="1.3 + 0.5 * Math.cos(Global.tilt * Math.PI / 180)"/>
    <Slider name="rail" a="cart" axis="1 0" min="-2.4" max="2.4"/>
    <Pivot a="pole" b="cart" at="3 1.3"/>
  </InitialState>
</SimulationScenario>
