<!-- Chaotic: a difference in the last bit of one sine grows until it decides where every box comes to lie. -->
<SimulationScenario scenarioName="Boxes" scenarioTitle="Boxes &lt;img src=x onerror=&quot;console.error('ran')&quot;&gt;">
  <SimulationParameters simulationSteps="600" stepDuration="10" timeUnit="ms" randomSeed="3"/>
  <SimulationModel>
    <SpaceModel>
      <TwoDimensional_LateralView xMax="12" yMax="12" physics="true" gravity="Global.g" border="bounce"/>
    </SpaceModel>
    <Globals>
      <GlobalVariable name="g" dataType="Float" initialValue="9.81" minValue="0" maxValue="25"/>
      <GlobalVariable name="failAt" dataType="Integer" initialValue="0"/>
    </Globals>
    <Statistics>
      <Variable name="energy" expr="Sim.all('Box').reduce((sum, box) => sum + box.kineticEnergy, 0)"/>
    </Statistics>
    <EntityTypes>
      <PhysicalObjectType name="Box" width="0.9" height="0.5" m="1" restitution="0.5" friction="0.4" color="#ff0000"/>
    </EntityTypes>
    <EnvironmentRules>
      <EnvironmentRule name="Fail">
        <ON-EACH-SIMULATION-STEP/>
        <IF>Sim.step === Global.failAt</IF>
        <THEN><Code>Sim.get('nobody').x = 1</Code></THEN>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>
  <InitialState>
    <PhysicalObjects type="Box" count="40" x="1.5 + 1.3 * (i % 8)" y="4 + 1.5 * Math.floor(i / 8)"
                     vx="4 * Math.sin(i)" rotZ="Random.uniform(0, 180)" omegaZ="Random.normal(0, 200)"/>
  </InitialState>
</SimulationScenario>
