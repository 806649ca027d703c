<SimulationScenario scenarioName="Galton" scenarioTitle="Galton board">
  <SimulationParameters simulationSteps="1760" stepDuration="20" timeUnit="ms"/>
  <SimulationModel>
    <documentation>
      <shortDescription>
        Each peg knocks a falling bead to the left or to the right. No one bead can be foreseen, yet together they
        pile up into a bell curve.
      </shortDescription>
    </documentation>
    <SpaceModel>
      <TwoDimensional_LateralView xMax="13.6" yMax="12" physics="true" gravity="Global.g"/>
    </SpaceModel>

    <Globals>
      <GlobalVariable name="beads" label="Stop dropping after" unit="beads" dataType="Integer" initialValue="320" minValue="1" maxValue="340"/>
      <GlobalVariable name="bounce" label="Bounce of new beads" dataType="Float" initialValue="0.35" minValue="0" maxValue="0.9"/>
      <GlobalVariable name="g" label="Gravity" unit="m/s²"
                      dataType="Float" initialValue="9.81" minValue="1" maxValue="25"/>
    </Globals>

    <Statistics>
      <Variable name="landed" label="Beads landed" dataType="Integer" expr="Sim.get('tally').beads"/>
      <Variable name="meanBin" label="Mean, from the middle" unit="bins"
                expr="Sim.get('tally').sum / (Sim.get('tally').beads || 1)"/>
      <Variable name="spread" label="Standard deviation" unit="bins"
                expr="Math.sqrt(Sim.get('tally').squares / (Sim.get('tally').beads || 1))"/>
    </Statistics>

    <EntityTypes>
      <ExogenousEventType name="Drop" periodicity="4">
        <StopCondition>Sim.count('Bead') >= Global.beads</StopCondition>
      </ExogenousEventType>
      <CausedEventType name="Landing"><Attribute name="bin" type="Integer"/></CausedEventType>
      <ObjectType name="Tally">
        <Attribute name="beads" type="Integer"/>
        <Attribute name="sum" type="Integer"/>
        <Attribute name="squares" type="Integer"/>
      </ObjectType>
      <PhysicalObjectType name="Bead" radius="0.105" m="0.01" restitution="Global.bounce" friction="0">
        <Attribute name="hasLanded" type="Boolean"/>
      </PhysicalObjectType>
      <PhysicalObjectType name="Peg" physicsType="INFINITE_MASS" radius="0.16"/>
      <PhysicalObjectType name="Divider" physicsType="INFINITE_MASS" width="0.06" height="4.8"/>
    </EntityTypes>

    <EnvironmentRules>
      <!-- The colour changes every 64 beads, so the heaps show their history in layers. -->
      <EnvironmentRule name="DropBead">
        <WHEN eventType="Drop"/>
        <DO>
          <Code>
            const colors = ['#3b6fe0', '#1fa9c9', '#27b884', '#f2b630', '#f0703c'];
            const color = colors[Math.floor(Sim.count('Bead') / 64) % colors.length];
            Sim.create('Bead', { x: 6.8 + Random.uniform(-0.12, 0.12), y: 11.8, vy: -2, color });
          </Code>
        </DO>
      </EnvironmentRule>

      <!-- The boards of a real machine brake a bead, so that one knock is forgotten before the next. -->
      <EnvironmentRule name="Brake">
        <ON-EACH-SIMULATION-STEP/>
        <FOR-ObjectVariable variable="bead" objectType="Bead"/>
        <IF>!bead.hasLanded</IF>
        <THEN><Code>bead.vx *= 0.913</Code></THEN>
      </EnvironmentRule>

      <EnvironmentRule name="NoticeLanding">
        <ON-EACH-SIMULATION-STEP/>
        <FOR-ObjectVariable variable="bead" objectType="Bead"/>
        <IF>!bead.hasLanded &amp;&amp; 4.6 > bead.y</IF>
        <THEN>
          <Code>
            bead.hasLanded = true;
            Sim.schedule('Landing', { bin: Math.floor(bead.x / 0.8) - 8 });
          </Code>
        </THEN>
      </EnvironmentRule>

      <EnvironmentRule name="CountLanding">
        <WHEN eventType="Landing" eventVariable="landing"/>
        <FOR-ObjectVariable variable="tally" objectType="Tally"/>
        <DO>
          <Code>
            tally.beads += 1;
            tally.sum += landing.bin;
            tally.squares += landing.bin * landing.bin;
          </Code>
        </DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>

  <!-- Ten rows of pegs, in turn of 17 and of 16, over 17 bins that are 0.8 m wide. -->
  <InitialState>
    <Object type="Tally" name="tally"/>
    <PhysicalObjects type="Peg" count="85" x="0.4 + 0.8 * (i % 17)" y="10.9 - 1.24 * Math.floor(i / 17)"/>
    <PhysicalObjects type="Peg" count="80" x="0.8 + 0.8 * (i % 16)" y="10.28 - 1.24 * Math.floor(i / 16)"/>
    <PhysicalObjects type="Divider" count="16" x="0.8 + 0.8 * i" y="2.4"/>
    <ExogenousEvent type="Drop" occurrenceTime="1"/>
  </InitialState>
</SimulationScenario>
