<SimulationScenario scenarioName="market">
  <SimulationParameters simulationSteps="20" randomSeed="5" randomOrderAgentSimulation="false"><Parameter name="fee" value="3"/></SimulationParameters>
  <SimulationModel>
    <SimulationParameterDeclaration name="fee" type="Integer"/>
    <SpaceModel geometry="Toroidal">
      <TwoDimensionalGrid xMax="5" yMax="3" autoKinematics="true"><GridCellProperty name="visits" type="Integer" maxValue="3"/></TwoDimensionalGrid>
    </SpaceModel>
    <Statistics>
      <Variable name="busy"><Source><ResourceUtilization activityType="Serve" resourceObjectType="Trader"/></Source></Variable>
      <Variable name="absent"><Source><ObjectProperty objectType="Job" objectIdRef="99" property="size"/></Source></Variable>
    </Statistics>
    <DataTypes>
      <ComplexDataType name="Ledger">
        <ClassDef language="Java"><![CDATA[
          static int made = 0;
          int size = 0;
          Ledger self = this;
          HashMap<String, Integer> byDay = new HashMap<String, Integer>();
          StringBuilder story = new StringBuilder();
          ArrayList<Integer> prices = new ArrayList<Integer>();
          Comparator<Integer> dearest = new Comparator<Integer>() { public int compare(Integer a, Integer b) { return b - a; } };
          Ledger() { made++; }
          int size() { return size; }
          String book(int price) {
            size++; made += 10; byDay.put("day" + size, price); story.append(price); prices.add(price);
            Collections.sort(prices, dearest);
            return made + " " + self.size() + " " + byDay.get("day1") + " " + story.toString() + " " + prices.get(0);
          }
        ]]></ClassDef>
      </ComplexDataType>
      <ComplexDataType name="Ticket">
        <ClassDef language="JavaScript"><![CDATA[
          var issued = 0;
          const kept = [];
          Ticket.prototype.next = function () { kept.push(++issued); return kept.join(''); };
        ]]></ClassDef>
      </ComplexDataType>
    </DataTypes>
    <Globals><GlobalVariable name="opened" dataType="Integer"/></Globals>
    <Collections><Collection id="1" name="line" itemType="Job" type="FIFO_QUEUE"/></Collections>
    <EntityTypes>
      <MessageType name="Offer"><Attribute name="price" type="Integer"/></MessageType>
      <ExogenousEventType name="Bell" periodicity="3"><Attribute name="rung" type="Integer"/></ExogenousEventType>
      <ObjectType name="Job">
        <Attribute name="size" type="Integer" initialValue="7"/>
        <Attribute name="done" type="Integer" isStatic="true"/>
      </ObjectType>
      <ObjectType name="Office">
        <ComplexDataProperty name="ledger" type="Ledger"/>
        <ComplexDataProperty name="ticket" type="Ticket"/>
      </ObjectType>
      <PhysicalAgentType name="Trader" perceptionRadius="1">
        <SelfBeliefAttribute name="hope" type="Integer"/>
        <BeliefEntityType name="Shop"><BeliefAttribute name="price" type="Integer"/></BeliefEntityType>
        <PeriodicTimeEventType name="Tick" periodicity="4"/>
        <ReactionRule name="Call" agentVariable="me">
          <WHEN eventType="Tick"/>
          <DO><SCHEDULE-EVT><OutMessageEventExpr messageType="Offer"><ReceiverIdRef>me.id</ReceiverIdRef><Delay expr="3"/><Slot property="price" expr="++me.hope"/></OutMessageEventExpr></SCHEDULE-EVT></DO>
        </ReactionRule>
        <ReactionRule name="Hear" agentVariable="me">
          <WHEN eventType="InMessageEvent" messageType="Offer" messageVariable="offer"/>
          <DO><Code>Sim.log('believes', me.getBeliefEntityById(50).price += offer.price)</Code></DO>
        </ReactionRule>
      </PhysicalAgentType>
      <ActivityType name="Serve" startEventType="Bell" duration="5"><ActorIdRef>10</ActorIdRef></ActivityType>
    </EntityTypes>
    <EnvironmentRules>
      <EnvironmentRule name="Ring">
        <WHEN eventType="Bell" eventVariable="bell"/>
        <DO><UPDATE-ENV><RemoveObjectFromCollection collectionName="line" destroyObject="true"/><Code>Sim.log('bell', ++bell.rung, ++Job.done, Sim.create('Job').id)</Code></UPDATE-ENV></DO>
      </EnvironmentRule>
      <EnvironmentRule name="Keep">
        <ON-EACH-SIMULATION-STEP/>
        <DO><Code language="JavaScript"><![CDATA[
          var office = Sim.get('office'), trader = Sim.get(10), cell = Space.cell(trader.x, trader.y);
          if (Sim.step === 1) {
            stray = { first: Sim.get(1), home: cell, seen: new Set(), byCell: new Map(), sums: new Float64Array(2), spot: new Position(1, 2) };
            office.odds = [-0, NaN, BigInt(5), undefined, new Date(0), /a+/g, 'é'];
            office.odds[9] = stray;
          }
          cell.visits++; Global.opened++; stray.sums[1] += 0.5; stray.seen.add(cell); stray.byCell.set(cell, Sim.step); stray.first.size++;
          Sim.log(office.ledger.book(Sim.step * SimParameter.fee % 7), office.ticket.next(), Global.opened, cell.visits);
          Sim.log(stray.seen.size, stray.byCell.get(stray.home), stray.sums[1], stray.first.size, stray.spot.getY());
          Sim.log(1 / office.odds[0], office.odds.slice(1, 4).join(), +office.odds[4], office.odds.slice(5, 7).join(), office.odds[9] === stray);
        ]]></Code></DO>
      </EnvironmentRule>
    </EnvironmentRules>
  </SimulationModel>
  <InitialState>
    <Objects type="Job" rangeStartID="1" rangeEndID="6" addToCollection="line"/>
    <Object type="Office" name="office" id="-5"/>
    <PhysicalAgent type="Trader" id="10" x="1" y="1" vx="0.375">
      <BeliefEntity type="Shop" idRef="50"><BeliefSlot property="price" value="100"/></BeliefEntity>
      <PeriodicTimeEvent type="Tick" occurrenceTime="1"/>
    </PhysicalAgent>
    <PhysicalAgent type="Trader" id="11" x="4" y="1"/>
    <ExogenousEvent type="Bell" occurrenceTime="2"/>
  </InitialState>
</SimulationScenario>
