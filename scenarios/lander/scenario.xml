<SimulationScenario scenarioName="Lander" scenarioTitle="Land on the Moon">
  <SimulationParameters simulationSteps="4500" stepDuration="20" timeUnit="ms"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        Set the ship down on the pad, upright and slower than 2 m/s. Arrow up fires the engine, left and right turn
        the ship. An autopilot flies until you touch a key. Can you land with more fuel left than it does?
      </shortDescription>
    </documentation>
    <SpaceModel>
      <TwoDimensional_LateralView xMax="90" yMax="56" physics="true" gravity="Global.g" border="open"/>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="g" label="Gravity" unit="m/s²"
                      dataType="Float" initialValue="1.62" minValue="0.5" maxValue="3.7"/>
      <GlobalVariable name="thrust" label="Thrust" unit="N"
                      dataType="Float" initialValue="5000" minValue="3000" maxValue="10000"/>
    </Globals>

    <Statistics>
      <Variable name="speed" label="Speed" unit="m/s" expr="Sim.get('ship').speed"/>
      <Variable name="fuel" label="Fuel" unit="%" expr="Sim.get('ship').fuel"/>
      <Variable name="landed" label="Landed" expr="Sim.get('ship').label === 'Landed' ? 1 : 0"/>
    </Statistics>

    <EntityTypes>
      <PhysicalObjectType name="Ground" friction="1" restitution="0"/>
      <PhysicalObjectType name="Pad" superType="Ground" physicsType="INFINITE_MASS" color="#1fa37a"/>
      <PhysicalObjectType name="Ship" shape2D="polygon" m="1000" friction="1" restitution="0" color="#2f7de1"
                          points="-2.2,-2 -1.7,-2 -0.9,-0.9 0.9,-0.9 1.7,-2 2.2,-2 1.4,-0.2 1.4,1 0.7,2 -0.7,2 -1.4,1 -1.4,-0.2">
        <Attribute name="fuel" type="Float" initialValue="100" minValue="0"/>
        <Attribute name="burning" type="Boolean"/>
        <Attribute name="manual" type="Boolean"/>
        <Attribute name="approach" type="Float"/>
      </PhysicalObjectType>
      <CausedEventType name="Landing"/>
      <CausedEventType name="Crash"/>
    </EntityTypes>

    <EnvironmentRules>
      <EnvironmentRule name="Fly">
        <ON-EACH-SIMULATION-STEP/>
        <FOR-ObjectVariable variable="ship" objectType="Ship"/>
        <IF>ship.label === ''</IF>
        <THEN>
          <Code><![CDATA[
            let fire = Input.isDown('ArrowUp');
            let turn = Input.isDown('ArrowLeft') - Input.isDown('ArrowRight');
            if (fire || turn !== 0) ship.manual = true;
            if (!ship.manual) {
              // It leans toward the pad, and sinks the slower the lower it is and the farther it has to go.
              const pad = Sim.get('pad');
              const within = (value, most) => Math.max(-most, Math.min(most, value));
              const lean = within(25 * (ship.vx - within(0.2 * (pad.x - ship.x), 4)), 30);
              turn = within((lean - ship.rotZ) / 5, 1);
              fire = ship.vy < -0.7 - 0.2 * (ship.y - pad.y - 2.3 - 0.6 * Math.abs(pad.x - ship.x));
            }
            ship.omegaZ = 60 * turn;
            ship.burning = fire && ship.fuel > 0;
            if (ship.burning) {
              const angle = (ship.rotZ * Math.PI) / 180;
              ship.applyForce(-Global.thrust * Math.sin(angle), Global.thrust * Math.cos(angle));
              ship.fuel -= 5 * Sim.dt;
            }
            ship.approach = ship.speed;
            if (ship.x < -10 || ship.x > 100 || ship.y < 0 || ship.y > 100) Sim.stop();
          ]]></Code>
        </THEN>
      </EnvironmentRule>

      <EnvironmentRule name="TouchDown">
        <WHEN eventType="CollisionStartEvent" eventVariable="touch"/>
        <DO>
          <Code><![CDATA[
            const ship = Sim.get('ship');
            if (ship.label === '') {
              const isOnPad = touch.a.name === 'pad' || touch.b.name === 'pad';
              const isGentle = ship.approach < 2 && Math.cos((ship.rotZ * Math.PI) / 180) > 0.97;
              ship.label = !isGentle ? 'Crashed' : isOnPad ? 'Landed' : 'Missed the pad';
              ship.burning = false;
              Sim.schedule(isGentle ? 'Landing' : 'Crash');
              Sim.schedule('StopSimulationEvent', {}, 100);
            }
          ]]></Code>
        </DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>

  <InitialState>
    <PhysicalObject type="Ground" x0="0" x1="90"
                    curve="6 + (1 - Math.exp(-(((x - 66) / 16) ** 4))) * (4 + 4 * Math.sin(x / 7) + 1.5 * Math.sin(x / 2.3))"/>
    <PhysicalObject type="Pad" name="pad" x="66" y="6.5" width="11" height="0.6"/>
    <PhysicalObject type="Ship" name="ship" x="14" y="47" vx="3"/>
  </InitialState>

  <UserInterface>
    <AnimationUI>
      <Views>
        <PhysicalObjectView physicalObjectType="Ship">
          <AttachedShape2D offsetY="-22%">
            <Shape2dVisualizationMap property="burning">
              <Case value="true"><Shape2D><Polygon points="-7,0 7,0 0,-30" fill="#f59e0b"/></Shape2D></Case>
              <Case value="false"><Shape2D><Circle r="0"/></Shape2D></Case>
            </Shape2dVisualizationMap>
          </AttachedShape2D>
        </PhysicalObjectView>
        <EventAppearance eventType="Landing">
          <MidiSound instrumentName="CHROMATIC_PERCUSSION_Glockenspiel" noteSequence="72/150 76/150 79/400"/>
        </EventAppearance>
        <EventAppearance eventType="Crash">
          <MidiSound instrumentName="SOUND_EFFECTS_Gunshot" noteSequence="40/900"/>
        </EventAppearance>
      </Views>
      <TopOutputPanel>
        <OutputFieldGroup>
          <OutputField label="Speed">
            <Format decimalPlaces="1"><Physics>m/s</Physics></Format>
            <Source><StatisticsVariable name="speed"/></Source>
          </OutputField>
          <OutputField label="Fuel">
            <Format decimalPlaces="0"><Math>%</Math></Format>
            <Source><StatisticsVariable name="fuel"/></Source>
          </OutputField>
        </OutputFieldGroup>
      </TopOutputPanel>
    </AnimationUI>
  </UserInterface>
</SimulationScenario>
