// Each form that the compiler rewrites is compared with one that it leaves alone.
import { runOf } from '../../src/aor/simulation.ts';
import { translate } from '../../src/compiler/compile.ts';
import { FILE, code, doing, eachStep, faultOf, printedBy, rule, scenario, start } from '../support/scenario.ts';

const TYPES = [
  '<PhysicalObjectType name="Ant"><Attribute name="nest" type="Integer"/><Attribute name="job" type="String"/></PhysicalObjectType>',
  '<PhysicalObjectType name="Queen" superType="Ant"/>',
  '<PhysicalObjectType name="Leaf"/>',
];
const ants = (type, count) =>
  `<PhysicalObjects type="${type}" count="${count}" hasRandomPosition="true"><Slot property="nest" expr="i % 3"/></PhysicalObjects>`;
const eachAnt = (text) =>
  rule(null, `<FOR-ObjectVariable variable="me" objectType="Ant" order="random"/>${doing(text)}`);

// The compiler rewrites nothing in a snippet that reaches `Sim.all` and `Space.near` by other names.
const BY_LOOKING = `
  const [sim, space] = [Sim, Space];
  const reach = (o) => Space.xMax === 13
    ? Math.max(Math.abs(Space.dx(me, o)), Math.abs(Space.dy(me, o)))
    : Space.distance(me, o);
  const look = (radius, type) => sim.all(type).filter((o) => o !== me && reach(o) <= radius);
  let radius = Random.uniformInt(0, 4) / (Sim.step % 5 ? 1 : 2);`;
// In some steps ants stand between cells, or share one.
const CHANGES = `
  const luck = Random.uniformInt(0, 19), cell = { x: Random.uniformInt(1, 13), y: Random.uniformInt(1, 9) };
  if (luck === 0) Sim.destroy(me);
  else if (luck === 1) Sim.create('Ant', { x: cell.x, y: cell.y, nest: 1 });
  else if (luck < 5) { me.nest = Random.uniformInt(0, 2); me.job = luck === 2 ? 'nurse' : ''; }
  else if (luck < 10) me.moveTo(cell.x, cell.y);
  me.x = Math.floor(me.x) + (Sim.step % 7 === 0 && luck === 10 ? 0.5 : 0);`;

const FORMS = {
  scan: [
    "let n = -0; for (const o of NEAR(1, 'Ant')) if (o.nest === 9) n++; n = 1 / n;",
    "let n = 2 ** 53 - 2; for (const o of NEAR(radius, 'Ant')) if (o.nest === 1) n++;",
    "const n = NEAR(1.05, 'Ant').filter((o) => o.nest === 1).length;",
    "let n = 0.003; for (const o of NEAR(radius, 'Ant')) if (o.nest === 1) n++;",
    "let n = ''; for (const o of NEAR(radius, 'Ant')) if (o.nest === 1) n += 1;",
    "let n = radius; for (const o of NEAR(radius, 'Ant')) if (o.nest === me.nest) n--;",
    "let n = 0; for (const o of NEAR(radius, 'Ant')) if (o.nest === me.nest) n -= 1;",
    "let n = 0; for (const o of NEAR(radius, 'Ant')) if (o.nest === me.nest) n++;",
    "let n = 5; for (let o of NEAR(1, 'Queen')) { if (2 === o.nest) { --n } }",
    "const n = NEAR(2, 'Ant').filter((o) => o.job === 'nurse').length;",
    "const n = 1 / NEAR(1, 'Queen').filter((o) => o.nest !== me.nest).length;",
    "let n = 0; for (const o of NEAR(radius, 'Ant')) n += o.nest === me.nest ? 2 : -1;",
    "var n = 0; for (const o of NEAR(radius, 'Ant')) { n = n + Number(o.nest === 1); n -= +!(1 === o.nest) }",
    "let n = 0, all = 0; for (const o of NEAR(radius, 'Ant')) { all++; if (o.nest !== me.nest) continue; n++; } n /= all;",
    "let a = 0, b = 0.1; for (const o of NEAR(radius, 'Ant')) if (o.nest === me.nest) a++; else b++; const n = a + 99 * b;",
    "let n = 0; if (radius > 1) NEAR(radius, 'Ant').forEach((o) => { if (o.nest === 2) return; n++ }); else n = -1",
    "const n = 1 / NEAR(radius, 'Ant').reduce((sum, o) => (o.nest === me.nest ? sum - 1 : sum), 0);",
    "const n = NEAR(radius, 'Ant').reduce((sum, o) => sum + (o.nest === 0 ? 1 : 0), 0) ** 2;",
    "const near = NEAR(radius, 'Ant'); let n = 0; for (const o of near) if (o.nest === me.nest) n++;",
    "const near = NEAR(radius, 'Ant'); let n = 0.5; for (const o of near) if (o.nest === 1) n++; n += near.length;",
    "const ants = NEAR(2, 'Ant'); const k = ants.filter((o) => o.nest === 1).length, n = ants.length && k + ants.filter((o) => o.nest === 2).length / (ants).length;",
    "let n = 0; for (const o of (NEAR(radius, 'Ant',)) /* ) */) { if (((o).nest === (me?.nest ?? 0))) n++ } const m = n; return m + NEAR(1, 'Ant').filter(o => (o.nest) === /* , */ (1)).length ** 2;",
    "const n = NEAR(radius, 'Leaf').length + NEAR(1).length;",
    'let n = 0; for (const o of NEAR(radius)) n += 3;',
    "const ants = NEAR(1, 'Ant'); const n = (() => ants.length)();",
    "const n = 0; for (const o of NEAR(radius, 'Ant')) if (o.nest === 9) n++;",
    "let { n } = { n: 1 }; for (const o of NEAR(radius, 'Ant')) n += o.nest === 1;",
    "let n = 0; for (let o of NEAR(radius, 'Ant')) if (o.nest === 1) o++;",
    "let n = 0; for (const o of NEAR(radius, 'Ant')) if (o.nest < me.nest) n++",
    "let n = 0; for (const o of NEAR(radius, 'Ant')) { if (o.nest === 1) n++; if (o.nest === 2) n += 2; }",
    "let n = 0; for (const o of NEAR(radius, 'Ant')) if (o.nest === 1) { n++; break; }",
    "let n = 0; for (var o of NEAR(radius, 'Ant')) if (o.nest === 1) n++; if (o) return -n;",
    'let n = 0; for (const o of NEAR(radius)) if (o.nest === me.nest) n++;',
    "let n = 0; for (const o of (NEAR(radius, 'Ant'))) n += o.id * Space.near(o, 2).length;",
    "let n = 0; for (const a of NEAR(2, 'Ant')) for (const b of NEAR(radius, 'Leaf')) { if (b.id % 2) continue; n += a.id * b.id; }",
    "const n = (() => { for (const o of NEAR(radius, 'Ant')) if (o.nest === 2) return 1; return 0; })();",
    "const later = []; for (const o of NEAR(radius, 'Ant')) later.push(() => o.id); const n = later.reduce((sum, id) => sum + id(), 0);",
    "let r = 1; const grow = () => [r++]; const ants = NEAR(r, 'Ant'); const k = grow().filter((o) => o.nest === 1).length; const n = ants.filter((o) => o.nest === 1).length;",
    "let r = 1; const one = [me]; const ants = NEAR(r, 'Ant'); const k = one.filter((o) => o.nest === r++).length; const n = ants.filter((o) => o.nest === 1).length;",
    "let r = 1; const ants = NEAR(r, 'Ant'); r++; const n = ants.filter((o) => o.nest === 1).length;",
    "let r = 1, n; const ants = NEAR(r, 'Ant'); { const r = 3; n = ants.filter((o) => o.nest === 1).length; }",
    "const o = 1, ants = NEAR(o, 'Ant'); let n = 0.5; for (const o of ants) if (o.nest === 1) n++;",
    "const o = 1; const ants = NEAR(o, 'Ant'); let n = 0.5; for (const o of ants) if (o.nest === 1) n++;",
    "const n = NEAR(radius, 'Ant').filter((o) => o.nest > 0).filter((o) => o.job === '' && o.id % 2).length;",
    "const n = +NEAR(radius, 'Ant').some((o) => o.nest === 2) + 2 * NEAR(1, 'Ant').every((o) => o.nest !== me.nest);",
    "const near = NEAR(radius, 'Ant'); let n = near[-1] === near[0.5] ? 0 : 7; for (let i = 0; i <= near.length; i++) n += near[i]?.id ?? 3;",
    "const near = NEAR(radius, 'Ant'), same = near.filter((o) => o.nest === me.nest); let n = same.length; for (const a of same) for (const b of near) n += a.nest * b.nest;",
    "let n = 0; for (const o of NEAR(radius, 'Ant').filter((a) => Space.near(a, 1, 'Leaf').length > 0)) n += o.nest;",
    "const near = NEAR(radius, 'Ant'); for (const o of near) o.nest += 3; const n = near.reduce((sum, o) => sum + o.nest, 0); for (const o of near) o.nest -= 3;",
    "let n = 0; try { NEAR(radius, 'Ant').forEach((o) => { if (o.nest === 1) throw 5; }); } catch (thrown) { n = thrown; }",
    "let n = 0; for (const o of NEAR(radius, 'Ant')) { if (o.nest < 1) continue; n += 1; }",
    "const n = NEAR(radius, 'Ant').reduce((sum, o) => sum + (o.nest === 0 ? 0 : 1), 0);",
    "let n = 0; for (const o of NEAR(radius, 'Ant')) { if (o.nest !== me.nest) continue; n = n + 1; }",
    "let n = 9, m = 1; for (const o of NEAR(radius, 'Ant')) { if (o.nest === 1) n = n - 1; if (o.nest === 2) m = n + 1 - n; } n += m;",
    "let n = 0; for (const { nest, job: task = 'none', x } of NEAR(radius, 'Ant')) if (nest === me.nest) n += task.length + Math.floor(x);",
    "let n = 0; for (const a of NEAR(1, 'Ant')) for (const b of NEAR(2, 'Queen')) n += a.nest * b.job.length + b.nest;",
    "const n = (NEAR(radius, 'Ant').filter((o) => o.nest === 1)).length + NEAR(1, 'Ant')['filter']((o) => o.nest).length;",
    "let n = 0; for (const { nest, job: task } of NEAR(radius, 'Ant')) if (nest === me.nest) n += task.length + 1;",
    "let n = 0; for (let { nest } of NEAR(radius, 'Ant')) n += ++nest; for (var { job } of NEAR(1, 'Ant')) n += job.length;",
    'let n = 0; for (const { nest } of NEAR(radius)) n += nest ?? 7;',
    "const near = NEAR(radius, 'Ant'); let n = 0; for (let i = 0; i < near.length; i++) n += near[i].nest * (near[i]).nest + near[ i ] . job.length;",
    "const near = NEAR(radius, 'Ant'); let n = 0; try { for (let i = 0; ; i++) n += near[i].nest; } catch (error) { n += error.name; }",
    "const near = NEAR(radius, 'Ant'); let n = 0; for (let i = 0; i < near.length; i++) { near[i].nest += 3; n += near[i].nest; near[i].nest -= 3; }",
    "const n = NEAR(radius, 'Ant').filter(({ nest, job: task }) => nest === me.nest && task === '').length;",
    "const n = NEAR(radius, 'Ant').filter((o) => { return o.nest === 1; }).length + NEAR(1, 'Ant').filter(() => true).length;",
    "const n = NEAR(radius, 'Ant').reduce((sum = 5, o) => sum + o.nest, undefined) ?? -1;",
    "const n = NEAR(radius, 'Ant').reduce(([a, b], o) => [a + o.nest, b + 1], [0, 0]).join('/');",
    "const n = NEAR(radius, 'Ant').filter(async (o) => o.nest === 9).length;",
    "let n = 0, v = 1; NEAR(radius, 'Ant').forEach((o) => { var v = o.nest; n += v; }); n += v;",
    "let n = 0; a: for (const k of [1, 2]) NEAR(radius, 'Ant').forEach((o) => { a: for (;;) { n += o.nest; break a; } });",
    "let n = 0; const none = NEAR(radius, 'Ant').forEach((o) => (n += o.nest, 7)); n += String(none);",
    "let n = 1; n += NEAR(radius, 'Ant').filter((o) => n++ && o.nest >= 0).length;",
    "let k = 0; const next = () => ++k; const n = next() + NEAR(radius, 'Ant').filter((o) => o.nest === k).length;",
    "const k = 1, n = NEAR(radius, 'Ant').filter((o) => o.nest === k).length;",
    "let n = 0; const is = radius > 1 && NEAR(radius, 'Ant').some((o) => n++ < 0); n += is;",
    "let n = 0; n ||= NEAR(1, 'Ant').filter((o) => o.nest).length; n ??= NEAR(1, 'Ant').filter((o) => o.job.a.b).length;",
    "let n; if (radius > 2) n = -1; else if (NEAR(radius, 'Ant').some((o) => o.nest === 1)) n = 1; else n = 0;",
    "let n = 0; for (let k = NEAR(1, 'Ant').filter((o) => o.nest).length; NEAR(radius, 'Ant').some((o) => o.nest > n); n++) n += k;",
    "let n = 0; while (n < 3 && NEAR(radius, 'Ant').some((o) => o.nest === n)) n++;",
    "const n = NEAR(2, 'Ant').filter((a) => NEAR(radius, 'Ant').some((b) => b.nest > a.nest)).length;",
    "const n = Math.max(NEAR(1, 'Ant').filter((o) => o.nest).length, NEAR(radius, 'Ant').reduce((s, o) => s + o.nest, 0)) ** 2;",
    "let n = 0; switch (radius) { case 1: n = NEAR(1, 'Ant').filter((o) => o.nest).length; case 2: n += 9; }",
    "let n = 0, left = 5; for (const o of NEAR(3, 'Ant')) { if (left-- === 0) break; n++; }",
    "let n = 0; b: { for (const o of NEAR(radius, 'Ant')) if (o.nest === 1) break b; n = 1; }",
    "let a = 0, n = 0.5; for (const o of NEAR(radius, 'Ant')) if (o.nest < 1) { a++ } else if (o.nest < 2) n--; else { n = n + 1; } n += 9 * a;",
    "let n = 0; for (const o of NEAR(radius, 'Ant')) if (radius > 1) if (o.nest === 1) n++; else n -= 1; else n += 5;",
    "const near = NEAR(radius, 'Ant'), same = near.filter((o) => o.nest === me.nest); const n = same.length / near.length;",
    "let same = NEAR(radius, 'Ant').filter((o) => o.nest).filter((o) => o.id % 2); const size = () => same['length']; const n = size() + NEAR(1).length;",
    "let n = 0; for (const o of NEAR(radius, 'Ant')) if (o.nest >= 0) n++; else late++; let late = 0;",
    "let n = 0; count(); let late = 0; function count() { for (const o of NEAR(radius, 'Ant')) { n++; if (o.nest < 0) late++; } }",
    "let n = 0; switch (1) { case 0: let late = 0; case 1: for (const o of NEAR(radius, 'Ant')) if (o.nest >= 0) n++; else late++; }",
    "const n = NEAR(radius, 'Ant').filter(function (o) { return o.nest === me.nest }).length;",
    "const n = NEAR(radius, 'Ant').filter(function (o) { if (o.nest) return(o.nest > 1); if (o.id % 2) return; }).length;",
    "const n = NEAR(radius, 'Ant').filter(function (o) { return this === undefined && o.nest; }).length;",
    "const n = NEAR(radius, 'Ant').filter(function own(o) { return o === null || own(null) === !o.nest; }).length;",
    "const n = NEAR(radius, 'Ant').filter(function (o) { return !new.target && o.nest; }).length;",
    "const n = +NEAR(radius, 'Ant').some((o) => { for (const k of [1, 2]) switch (k) { case o.nest: return k > 1 } });",
    "const n = NEAR(radius, 'Ant').filter((o) => { do try { return 1 } finally { if (o.nest) break; } while (0) }).length;",
    "const n = NEAR(2, 'Ant').filter((a) => { const near = NEAR(radius, 'Ant'); if (!a.nest) return near.length > 3; return near.some((b) => { return b.nest > a.nest; }); }).length;",
    "const n = NEAR(2, 'Ant').reduce((sum, a) => { for (const b of NEAR(radius, 'Ant')) if (b.nest > a.nest) return sum + 1; return [sum].map((k) => { return k; })[0]; }, 0);",
    "const n = NEAR(radius, 'Ant').reduce(function (sum, o) { if (o.nest === 1) sum++; return sum ** 1; }, 0);",
    "let n = 0; NEAR(radius, 'Ant').forEach(function (o) { if (o.nest !== me.nest) { return } n++ });",
    "const isMine = (o) => o.nest === me.nest; const n = NEAR(radius, 'Ant').filter(isMine).length + isMine(me);",
    "const n = NEAR(radius, 'Ant').reduce(add, 0); function add(sum, { nest }) { return sum + nest; }",
    "let n = 1; const count = () => n++; n += NEAR(radius, 'Ant').filter(count).length;",
    "const n = NEAR(radius, 'Ant').map((o) => o.nest).filter((nest) => nest === me.nest).length;",
    "const n = NEAR(radius, 'Ant').map((o) => o.nest).sort().join('') + NEAR(1, 'Ant').map(({ job }) => { if (job) return job; }).length;",
    "const near = NEAR(radius, 'Ant'), ids = near.filter((o) => o.nest).map((o) => o.id); ids.push(near.length); const n = ids.sort().join('/');",
    "let n = 0; for (const nest of NEAR(radius, 'Ant').map(function (o) { return o.nest; })) n += nest * NEAR(1).length;",
    "var n = 0; for (var o of NEAR(radius, 'Ant')) if (o.nest === me.nest) n++;",
    "var near = NEAR(radius, 'Ant'), n = 0; for (var i = 0; i < near.length; i++) if (near[i].nest === 1) n++;",
    "var n = 0; var n = ''; for (const o of NEAR(radius, 'Ant')) if (o.nest === 1) n += 1;",
    "if (radius > 9) { var n = 0; } for (const o of NEAR(radius, 'Ant')) if (o.nest === 9) n++; n = String(n);",
    "if (radius > 9) var n = 0; else for (const o of NEAR(radius, 'Ant')) if (o.nest === 9) n++; n = String(n);",
    "let n = 0; for (const k of [1, 2]) { n += typeof o; for (var o of NEAR(radius, 'Ant')) n += o.nest > 9; }",
    'let n = 0; for (const o of NEAR(radius)) if ((o.job !== undefined) && (o.job.length === 0)) n++',
    "let n = 0; for (const o of NEAR(radius, 'Ant')) if (radius > 1) { if (o !== me && o.job && o.nest > 1) n--; } else n += 7;",
    "let n = 0; for (const o of NEAR(radius, 'Ant')) if (o.nest === 0 || o.nest === 2) n++;",
    "const n = 1 / NEAR(radius, 'Ant').reduce((sum, o) => (o.nest === me.nest ? sum + 1 : sum), -0);",
    "const n = NEAR(radius, 'Ant').reduce((sum, o) => { return(o).nest ** 2 > 0 ? sum + 1 : sum }, '#');",
    "let n = 0; if (NEAR(2, 'Ant').some((o) => o.nest === 1) && me.nest > 0) n++;",
    "const n = NEAR(2, 'Ant').filter(function own(o) { return o.nest > 1 ? own({ nest: 0 }) : o.nest === 0; }).length;",
    "const n = [NEAR(2, 'Ant').map((o) => o.nest)instanceof Array, NEAR(1, 'Ant').reduce((s, o) => s + o.nest, 0)in[1, 2]];",
    "const n = NEAR(2, 'Ant').filter(function (o) { function f() { return 1; } function f() { return 2; } return f() === o.nest; }).length;",
    "let n = 1; n = n + NEAR(2, 'Ant').filter((o) => { for (n of [50]); return true; }).length;",
    "const n = NEAR(2, 'Ant').map((o) => { return () => o; }).map(({ name }) => name).join('/');",
  ],
  near: [
    "var near = NEAR(2, 'Ant'); var f; function f() { return 1; } var n = near.length + f();",
    "const n = NEAR(radius, 'Ant').filter(function () { return arguments[2].length > 2; }).length;",
    "let test = (o) => o.nest; test = (o, index) => index < 2; const n = NEAR(radius, 'Ant').filter(test).length;",
    "const n = ((test) => NEAR(radius, 'Ant').filter(test).length)((o, index) => index < 2);",
    "{ var near = NEAR(radius, 'Ant'); } let n = NEAR(3).length; for (const o of near) n += o.nest;",
    "let n = 0; outer: for (const a of NEAR(radius, 'Ant')) { for (;;) { n += a.id; continue outer; } }",
    "const ants = NEAR(1, 'Ant'); ants.pop(); const n = ants.length;",
    "function* ids() { for (const o of NEAR(radius, 'Ant')) yield o.id; } let n = 0; for (const id of ids()) n += id;",
    "const n = NEAR(radius, 'Ant').filter((o, index, all) => all.length > 2).length;",
  ],
};
const CASES = Object.entries(FORMS).flatMap(([method, forms]) => forms.map((form) => [method, form]));
const searching = (form) => form.replaceAll('NEAR(', 'Space.near(me, ');
const looking = (form) => form.replaceAll('NEAR(', 'look(').replaceAll('Space.near(', 'space.near(');

function colony(space, geometry, forms) {
  const checks = forms.map((form) => `Sim.log((() => { ${form}\n return n; })());`);
  return {
    ...{ space, geometry, steps: 15, types: TYPES },
    rules: eachAnt([BY_LOOKING, ...checks, CHANGES].join('\n')),
    initial: [ants('Ant', 40), ants('Queen', 15), '<PhysicalObjects type="Leaf" count="20" hasRandomPosition="true"/>'],
  };
}

const GRID = '<TwoDimensionalGrid xMax="13" yMax="9"/>';
const codeOf = (parts, guardLoops) => translate({ content: scenario(parts), fileName: FILE, guardLoops }).code;

const methodsIn = (form, guardLoops) =>
  codeOf(colony(GRID, 'Euclidean', [searching(form)]), guardLoops).match(/(?<=\$\.space\.(index\.)?)\w+/g);

test.each(CASES)('compiled to %s: %s', (method, form) => {
  for (const guardLoops of [false, true]) expect(methodsIn(form, guardLoops)).toContain(method);
});

describe.each([GRID, '<TwoDimensional xMax="14" yMax="10"/>'])('in %s', (space) => {
  test.each(['Euclidean', 'Toroidal'])(
    'that is %s, every form counts what a look at all objects counts',
    async (geometry) => {
      const forms = CASES.map(([, form]) => form);
      const [fast, plain] = [searching, looking].map((spelt) => colony(space, geometry, forms.map(spelt)));
      expect(codeOf(plain)).not.toMatch(/\$near|\$passed|\$count/);
      const [found, seen] = [await printedBy(fast), await printedBy(plain)];
      const wrong = found.flatMap((line, at) => (line === seen[at] ? [] : forms[at % forms.length]));
      expect([...new Set(wrong)]).toEqual([]);
      expect(found).toHaveLength(seen.length);
      expect(new Set(found).size).toBeGreaterThan(20);
    },
  );
});

test.each([
  "for (const o of ALL('Ant')) { met.push(o.id); Sim.create('Ant', { x: 1, y: 1 }); }",
  "for (const o of ALL('Ant')) { met.push(o.id); Sim.destroy(Random.pick(Sim.all('Ant'))); met.push(Sim.count('Ant')); }",
  'for (const { id, x = 0 } of (ALL())) if (x > 3) met.push(id); else Sim.destroy(Sim.get(id))',
  "for (var a of ALL('Queen')) for (let b of ALL(a.type)) { if (b === a) break; met.push(b.id); b = null; } met.push(a.id);",
  "for (const a of ALL('Queen')) for (const b of Space.near(a, 2, 'Ant')) if (b.nest === a.nest) met.push(b.id);",
  "function* ids() { for (const o of ALL('Ant')) yield o.id; } for (const id of ids()) met.push(id, Sim.create('Ant').id);",
])('a loop over all objects goes as over a copy: %s', async (form) => {
  const partsWith = (list) => ({
    ...{ space: GRID, steps: 2, types: TYPES, initial: [ants('Ant', 150), ants('Queen', 15)] },
    rules: eachStep(`const met = [], copy = (type) => Sim.all(type);
      ${form.replaceAll('ALL(', list)}
      Sim.log(met.join());`),
  });
  expect(codeOf(partsWith('Sim.all('), true)).toContain('$.population.ofType(');
  expect(codeOf(partsWith('copy('), true)).not.toContain('$.population.ofType(');
  expect(await printedBy(partsWith('Sim.all('))).toEqual(await printedBy(partsWith('copy(')));
});

test('a loop goes through the neighbours of its start, whatever it does to them', async () => {
  const printed = await printedBy({
    ...{ space: '<TwoDimensionalGrid xMax="30" yMax="30"/>', types: TYPES, initial: ants('Ant', 600) },
    rules: rule(
      null,
      doing(`
      let met = 0;
      for (const o of Space.near({ x: 1, y: 1 }, 99, 'Ant')) {
        Sim.destroy(o);
        Sim.create('Leaf', { x: o.x, y: o.y });
        met += Number(o.is('Ant') && Space.near(o, 0, 'Leaf').length > 0);
      }
      Sim.log(met, Sim.count('Ant'));`),
    ),
  });
  expect(printed).toEqual(['600 0']);
});

test.each(['Sim.destroy(o);', 'Sim.destroy(o); Space.near(o, 1, "Leaf");'])(
  'a held list shows what is written after %s',
  async (deed) => {
    const code = `const near = Space.near({ x: 1, y: 1 }, 99, 'Ant');
    for (const o of near) { ${deed} o.nest = 7; }
    Sim.log(near.filter((o) => o.nest === 7).length);`;
    expect(
      await printedBy({ space: GRID, types: TYPES, initial: ants('Ant', 30), rules: rule(null, doing(code)) }),
    ).toEqual(['30']);
  },
);

test('a loop sees what it writes, also once it has changed most bodies or searched for another type', async () => {
  const code = `const near = Space.near({ x: 1, y: 1 }, 99, 'Ant');
    for (const o of near) { o.moveTo(1, 1); if (o.id % 9) Sim.destroy(o); }
    for (const type of ['Ant', 'Queen', 'Leaf']) {
      Space.near({ x: 1, y: 1 }, 1, type);
      for (const o of near) o.nest += 10;
    }
    Sim.log(near.filter((o) => o.nest >= 30).length);`;
  const parts = { space: GRID, types: TYPES, initial: ants('Ant', 900), rules: rule(null, doing(code)) };
  expect(await printedBy(parts)).toEqual(['900']);
});

test('a scan that a caught fault has left open ends with the step', async () => {
  const rules = eachAnt("try { for (const o of Space.near(me, 99, 'Ant')) o.job.size.more; } catch {}");
  const { sim } = await start({ space: GRID, types: TYPES, steps: 9, initial: ants('Ant', 10), rules });
  sim.run();
  expect(runOf(sim).space.index.stack.top).toBe(10 * 9);
});

test('a method is compiled where only an expression can stand', async () => {
  const COUNT = "NEAR(2, 'Ant').filter((o) => o.nest === me.nest).length";
  const [found, seen] = [searching(COUNT), `(() => { ${BY_LOOKING} return ${COUNT.replace('NEAR(', 'look(')}; })()`];
  const parts = {
    ...{ space: GRID, types: TYPES, initial: ants('Ant', 60) },
    rules: rule(
      null,
      `<FOR-ObjectVariable variable="me" objectType="Ant"/><IF><![CDATA[${found} === ${seen}]]></IF>
      <THEN>${code(`Sim.log(${found} === ${seen});`)}</THEN>`,
    ),
  };
  expect(codeOf(parts)).not.toContain('space.near');
  expect(await printedBy(parts)).toEqual(Array(60).fill('true'));
});

test('a fault in a rewritten loop is laid at its statement', async () => {
  const rules = eachAnt("for (const o of Space.near(me, 99, 'Ant')) {\n  o.job.size.more;\n}");
  const fault = await faultOf({ space: GRID, types: TYPES, initial: ants('Ant', 2), rules });
  expect(fault.source).toBe('o.job.size.more;');
});

test('a search whose count is never reached still has its fault', async () => {
  const rules = eachAnt(
    "const ants = Space.near(me, -1, 'Ant');\nif (me.nest > 9) me.nest = ants.filter((o) => o.nest === 1).length;",
  );
  const fault = await faultOf({ space: GRID, types: TYPES, initial: ants('Ant', 1), rules });
  expect(fault.source).toBe("const ants = Space.near(me, -1, 'Ant');");
});

test.each([
  '({ ...me }).nest',
  '(({ x, ...rest }) => rest.nest)(me)',
  "Object.entries(me).find(([key]) => key === 'nest')[1]",
  "(() => { for (const key in me) if (key === 'nest') return me[key]; })()",
])('%s finds a property by which neighbours are counted', async (reading) => {
  const rules = eachAnt(
    `me.nest = 5 + Space.near(me, 1, 'Ant').filter((o) => o.nest === 1).length; Sim.log(${reading});`,
  );
  expect(await printedBy({ space: GRID, types: TYPES, initial: ants('Ant', 1), rules })).toEqual(['5']);
});

test.each([
  "Sim.create('Ant', ({ x: 2, nest: 3 }))",
  "Sim.create /* ( */ ('Ant', { x: 2, nest: 3 },)",
  "Sim.create(...['Ant', { x: 2, nest: 3 }], { y: 1 })",

  "(Sim).create(['Ant'][0], { x: 2, nest: 3 })",
  "((x, nest) => Sim.create('Queen', { x, nest, id: 7, hasRandomPosition: false }))(2, 3)",
  "((create, properties) => create.call(Sim, 'Ant', properties))(Sim.create, { x: 2, nest: 3 })",
])('%s assigns the properties', async (creation) => {
  const rules = rule(null, doing(`const ant = ${creation}; Sim.log(ant.x, ant.nest);`));
  expect(await printedBy({ space: GRID, types: TYPES, rules })).toEqual(['2 3']);
});

test('Sim.create refuses a position that is no number, and keeps one within the bounds of its type', async () => {
  const types = '<PhysicalObjectType name="Ant"><Attribute name="x" type="Float" maxValue="5"/></PhysicalObjectType>';
  const rules = eachStep(
    "Sim.log(Sim.create('Ant', { x: 9, y: 9 }).x); Sim.create('Ant', { x: 1, y: 0 / Sim.count('Spring') });",
  );
  expect(await faultOf({ space: GRID, types, rules })).toMatchObject({ code: 'wrong-value' });
  expect(await printedBy({ space: GRID, types, rules: rules.replace('0 /', '') })).toEqual(['5']);
});

test('Sim.create gives the same run whether or not its properties can be seen', async () => {
  const runWith = (wrap) =>
    printedBy({
      ...{ space: GRID, types: TYPES, steps: 3 },
      rules: eachStep(`
        const made = [
          Sim.create('Ant', ${wrap('{ nest: Random.uniformInt(9), hasRandomPosition: true }')}),
          Sim.create('Queen', ${wrap('{ id: 5, x: 3, y: 4 }')}),
        ];
        Sim.log(made.map((ant) => ant && [ant.id, ant.type, ant.x, ant.y, ant.nest]));`),
    });
  const printed = await runWith((properties) => properties);
  expect(printed).toEqual(await runWith((properties) => `Object.assign(${properties})`));
  expect(printed.map((line) => JSON.parse(line)[1])).toEqual([[5, 'Queen', 3, 4, 0], null, null]);
});

test('Math.max with a 0 gives what JavaScript gives', async () => {
  const values =
    "[0, -0, 1, -1, 0.5, -0.5, 2 ** 31, -(2 ** 31), 2 ** 32 + 1, NaN, -Infinity, '3', '', null, undefined, true]";
  const rules = eachStep(`
    const { max } = Math;
    Sim.log(${values}.filter((v) => !Object.is(Math.max(v, 0), max(v, 0)) || !Object.is(Math.max(0, v), max(0, v))));`);
  expect(codeOf({ rules })).toContain('$maxWithZero(0, v)');
  expect(await printedBy({ rules })).toEqual(['[]']);
});

describe('a form that spares an object', () => {
  const partsWith = (text) => ({
    space: GRID,
    steps: 15,
    types: TYPES,
    initial: ants('Ant', 110),
    rules: eachAnt(text),
  });
  const MOVE = 'if (cell !== null) me.moveTo(cell.x, cell.y); Sim.log(cell ? cell.x + 20 * cell.y : !cell);';

  test('draws the position of the empty cell that the plain form draws', async () => {
    const [plain, fast] = ['[Space.randomEmptyCell()][0]', 'Space.randomEmptyCell()'].map((draw) =>
      partsWith(`const cell = ${draw}; ${MOVE} ${CHANGES.replaceAll('cell', 'spot')}`),
    );
    expect(codeOf(fast)).toContain('randomEmptyNumber');
    expect(codeOf(plain)).not.toContain('randomEmptyNumber');
    expect(await printedBy(fast)).toEqual(await printedBy(plain));
  });

  test.each(['Euclidean', 'Toroidal'])(
    'gives the position of the cell that the plain form gives: %s',
    async (geometry) => {
      const [plain, fast] = ['[Space.cell(x, y)][0]', 'Space.cell(x, y)'].map((lookUp) => ({
        ...partsWith(`let cell;
        const x = Random.pick([-0, 1, 2.5, 13, 14, NaN]), y = Random.uniformInt(-1, 11);
        do cell = x === 1 ? null : ${lookUp}; while (cell === null && Math.random() < 0.5);
        ${MOVE}`),
        geometry,
      }));
      expect(codeOf(fast)).toContain('space.cellNumber');
      expect(codeOf(plain)).not.toContain('space.cellNumber');
      expect(await printedBy(fast)).toEqual(await printedBy(plain));
    },
  );

  test.each([
    'cell.near(1);',
    'let other; Sim.log((other = cell).x);',
    'switch (1) { case cell: }',
    'Sim.log(cell === Space.cell(cell.x, cell.y));',
    'cell.x = 1;',
    'Sim.log(cell ?? 0);',
  ])('is not used where the cell itself matters: %s', (use) =>
    expect(codeOf(partsWith(`const cell = Space.randomEmptyCell(); ${use}`))).not.toContain('EmptyNumber'),
  );

  test.each([
    'let cell = Space.cell(3, 4); if (me.nest === 1) cell = 7;',
    'let cell = Space.cell(3, 4); if (me.nest === 1) cell = { x: 0.5, y: 2 };',
    'const cell = me.nest === 1 ? 7 : Space.cell(3, 4);',
    'for (var cell of [7]) if (me.nest === 1) cell = Space.cell(3, 4);',
    'let cell = Space.cell(3, 4); if (me.nest === 1) { const Space = { cell: () => 7 }; cell = Space.cell(); }',
    'let [cell] = [7]; if (me.nest === 1) cell = Space.cell(3, 4);',
  ])('takes no other value for a cell: %s', async (text) => {
    const [plain, fast] = [text.replace('Space.cell(3, 4)', '[$&][0]'), text].map((each) =>
      partsWith(`${each} Sim.log(String(cell.x), String(cell.y));`),
    );
    expect(await printedBy(fast)).toEqual(await printedBy(plain));
  });

  test('may follow a keyword without a gap', async () => {
    const parts = partsWith(`const cell = Space.cell(3, 4), kinds = new Set([typeof(cell).x]);
      for (const o of Space.near(me, 99, 'Ant')) kinds.add(typeof(o).nest);
      kinds.add(typeof(Space.near(me, 99, 'Ant')).filter((o) => o.nest).length);
      Sim.log([...kinds].join());`);
    expect(new Set(await printedBy(parts))).toEqual(new Set(['number']));
  });

  test('fails as the plain form does where there is no cell', async () => {
    const [plain, fast] = ['[Space.cell(0, 0)][0]', 'Space.cell(0, 0)'].map((lookUp) =>
      partsWith(`const cell = ${lookUp};\nme.moveTo(cell.x, cell.y);`),
    );
    expect(codeOf(fast)).toContain('space.cellNumber');
    const [{ message, line }, fault] = [await faultOf(plain), await faultOf(fast)];
    expect(fault).toMatchObject({ message, line });
  });

  test.each([
    [true, "LIST(Sim.all('Ant')).filter((o) => o.nest).length"],
    [true, '2 ** LIST(Sim.all())\n.filter(o => (o.nest ** 2 === me.nest || o.x > 3) /* ) */,)\n.length'],
    [true, 'LIST(Space.cells()).filter((c) => Space.at(c.x, c.y).filter((o) => o.nest === 1).length > 1).length'],
    [true, "LIST(Space.at(me.x, me.y)).filter((a) => Space.near(a, 2, 'Ant').some((b) => b.nest > a.nest)).length"],
    [true, "LIST(Sim.all('Ant')).filter((o) => o.nest++ > 4 && !Sim.destroy(o)).length"],
    [true, "1 / LIST(Sim.all('Leaf')).filter((o) => ({})).length"],
    [false, "LIST(Sim.all('Ant')).filter((o, index) => index % 2).length"],
    [false, "LIST(Sim.all('Ant')).filter(async (o) => false).length"],
    [false, "(LIST(Sim.all('Ant')).filter((o) => o.nest)).length"],
    [false, "[1].map(($count) => LIST(Sim.all('Ant')).filter((o) => o.nest === $count).length)"],
  ])('counts what a filter keeps (without the array: %s): %s', async (isRewritten, form) => {
    const [plain, fast] = ['[$1][0]', '$1'].map((list) =>
      partsWith(`if (me.id % 20 === 0) Sim.log(${form.replace(/LIST\((.*?\))\)/, list)});`),
    );
    expect(codeOf(fast).includes('.reduce(($count')).toBe(isRewritten);
    expect(await printedBy(fast)).toEqual(await printedBy(plain));
  });

  test.each(['length', 'filter', 'reduce', 'nest', 'x'])(
    'counts alike where a type has a function %s',
    async (name) => {
      const parts = partsWith(`const all = Sim.all('Ant'), cell = Space.cell(me.x, me.y);
      Sim.log(Sim.all('Ant').filter((o) => o.nest).length === all.filter((o) => o.nest).length);
      Sim.log(Space.at(cell.x, cell.y).length === all.filter((o) => o.x === me.x && o.y === me.y).length);
      Sim.log(Space.near(me, 99).filter((o) => o.nest < 3).length === all.length - 1);
      const near = Space.near(me, 99, 'Ant'), nests = all.reduce((sum, o) => sum + o.nest, -me.nest);
      Sim.log(near.reduce((sum, o) => sum + Math.abs(o.nest), 0) === nests, near[0].nest < 3, near.length > 0);`);
      const types = [
        ...TYPES,
        `<ObjectType name="Sieve"><Function name="${name}"><Body>return 1;</Body></Function></ObjectType>`,
      ];
      expect(new Set((await printedBy({ ...parts, steps: 1, types })).join(' ').split(' '))).toEqual(new Set(['true']));
    },
  );

  test('counts the objects on a cell as a look at all objects does', async () => {
    const parts = partsWith(`const here = Sim.all('Ant').filter((o) => o.x === me.x && o.y === me.y);
      Sim.log(Space.at(me.x, me.y, 'Ant').length - here.length); ${CHANGES}`);
    expect(codeOf(parts)).toContain('countAt');
    expect(new Set(await printedBy(parts))).toEqual(new Set(['0']));
  });
});

test('empty cells are the same whether or not a search has filed the bodies by cell', async () => {
  const partsWith = (search) => ({
    ...{ space: GRID, steps: 6, types: TYPES, initial: ants('Ant', 300) },
    rules: eachAnt(`${search} const free = Space.randomEmptyCell();
      Sim.log(free && free.x + 20 * free.y, Sim.all().some((o) => o.x === free?.x && o.y === free.y)); ${CHANGES}`),
  });
  const printed = await printedBy(partsWith(''));
  expect(printed.filter((line) => line.endsWith('true'))).toEqual([]);
  for (const search of ['Space.at(1, 1);', 'if (Sim.step > 3) Space.at(1, 1);'])
    expect(await printedBy(partsWith(search))).toEqual(printed);
});
