<SimulationScenario scenarioName="Car" scenarioTitle="A car on springs">
  <SimulationParameters simulationSteps="3000" stepDuration="1/60" timeUnit="s"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        Drive with the left and right arrows; the car cruises by itself until you do. A wheel that grips rolls at the speed
        of its rim, ω r, and on the level the two springs sag by m g / 2k. Take the damping away, and it never settles.
      </shortDescription>
    </documentation>
    <SpaceModel>
      <TwoDimensional_LateralView xMax="44" yMax="12" physics="true"/>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="stiffness" label="Stiffness" unit="N/m"
                      dataType="Float" initialValue="20000" minValue="12000" maxValue="80000"/>
      <GlobalVariable name="damping" label="Damping" unit="N·s/m"
                      dataType="Float" initialValue="2000" minValue="0" maxValue="6000"/>
      <GlobalVariable name="topSpeed" label="Top speed" unit="m/s"
                      dataType="Float" initialValue="4" minValue="1" maxValue="12"/>
    </Globals>

    <Statistics>
      <Variable name="speed" label="Speed of the rear wheel" unit="m/s" expr="Sim.get('rear').speed"/>
      <Variable name="rimSpeed" label="Speed of its rim" unit="m/s"
                expr="Math.abs(Sim.get('rear').omegaZ * Math.PI / 180) * Sim.get('rear').radius"/>
      <Variable name="sag" label="Sag of the springs" unit="m"
                expr="Sim.all('Slider').reduce((sum, spring) => sum + spring.position / 2, 0)"/>
    </Statistics>

    <EntityTypes>
      <PhysicalObjectType name="Ground" friction="1" restitution="0"/>
      <PhysicalObjectType name="Wheel" radius="0.45" m="25" friction="1" restitution="0" color="#39404d"/>
      <PhysicalObjectType name="Car" m="600" restitution="0" color="#ec6a3a">
        <Attribute name="heading" type="Integer" initialValue="1"/>
        <Attribute name="manual" type="Boolean"/>
        <Part shape2D="capsule" width="3.8" height="0.7"/>
        <Part points="-1.3,0.3 1,0.3 0.4,0.95 -0.9,0.95"/>
      </PhysicalObjectType>
    </EntityTypes>

    <EnvironmentRules>
      <EnvironmentRule name="Drive">
        <ON-EACH-SIMULATION-STEP/>
        <FOR-ObjectVariable variable="car" objectType="Car"/>
        <DO>
          <Code><![CDATA[
            const pedal = Input.isDown('ArrowRight') - Input.isDown('ArrowLeft');
            if (pedal !== 0) car.manual = true;
            if (car.x > 37) car.heading = -1;
            if (car.x < 7) car.heading = 1;
            const speed = Global.topSpeed * (car.manual ? pedal : Sim.time < 1.5 ? 0 : car.heading);
            for (const axle of Sim.all('Slider')) {
              // To roll to the right, a wheel turns clockwise.
              axle.motorSpeed = (-speed / axle.a.radius) * (180 / Math.PI);
              axle.stiffness = Global.stiffness;
              axle.damping = Global.damping;
            }
          ]]></Code>
        </DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>

  <InitialState>
    <PhysicalObject type="Ground" x0="0" x1="44"
                    curve="2 + Math.exp(-(((x - 22) / 12) ** 8)) * (1.4 + 0.9 * Math.cos((x - 22) / 2.6) + 0.12 * Math.sin(1.3 * x)) * Math.cos((x - 22) / 9) ** 2"/>
    <PhysicalObject type="Car" name="car" x="4" y="3.2"/>
    <PhysicalObject type="Wheel" name="rear" x="2.75" y="2.45"/>
    <PhysicalObject type="Wheel" name="front" x="5.25" y="2.45"/>
    <Slider a="rear" b="car" axis="0 1" min="-0.1" max="0.45" stiffness="Global.stiffness" damping="Global.damping"
            turns="true" maxMotorTorque="700"/>
    <Slider a="front" b="car" axis="0 1" min="-0.1" max="0.45" stiffness="Global.stiffness" damping="Global.damping"
            turns="true" maxMotorTorque="700"/>
  </InitialState>
</SimulationScenario>
