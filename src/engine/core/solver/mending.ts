// Undoes the overlaps and the misfits of a small island by moving its bodies, so that they never turn into speed.
import { turnPose } from '../body';
import { contactAt } from '../contacts/contact';
import { joints } from '../joints/joint';
import { NONE } from '../pool';
import { hypot, lesser } from '../world';
import { addContactRowsForMending, hasOverlap } from './contact-rows';
import { solveRows } from './exact';
import { links, memberAt, members } from './island';
import { addJointRowsForMending, hasMisfit } from './joint-rows';
import { addVelocity, clearRows, clearVelocities, rows, velocityOf } from './rows';

/** As a share of a row's mobility. A linkage that is stretched straight would be thrown far to mend a little. */
const SOFTNESS: f64 = 1e-3;
/** No body turns by more radians than this, and none beside another shifts by more than this share of its size. */
const GREATEST_TURN: f64 = 0.3;
const GREATEST_SHIFT: f64 = 0.5;

function needsMending(): bool {
  for (let index = 0; index < links.length; index++) {
    const link = links.get(index);
    if (link < 0 ? hasMisfit(joints.at(~link)) : hasOverlap(contactAt(link))) return true;
  }
  return false;
}

/** The share of the shifts that takes no body through a neighbour. */
function safeShare(): f64 {
  let share: f64 = 1;
  for (let index = 0; index < members.length; index++) {
    const body = memberAt(index);
    const shift = velocityOf(body);
    share = lesser(GREATEST_TURN / abs(shift.spin), share);
    if (body.firstContact !== NONE) share = lesser((GREATEST_SHIFT * body.size) / hypot(shift.x, shift.y), share);
  }
  return share;
}

/** The solver's velocities stand for the shifts. */
function solveShifts(): void {
  clearVelocities();
  for (let index = 0; index < members.length; index++) addVelocity(memberAt(index), 0, 0, 0);
  clearRows();
  for (let index = 0; index < links.length; index++) {
    if (links.get(index) < 0) addJointRowsForMending(~links.get(index));
    else addContactRowsForMending(links.get(index));
  }
  for (let index = 0; index < rows.length; index++) {
    const row = rows.at(index);
    row.drift = 0;
    row.softness = SOFTNESS * row.mobility;
    row.mobility += row.softness;
  }
  solveRows(0, null);
}

/** False if the island in hand fits as it is. */
export function mend(): bool {
  if (!needsMending()) return false;
  solveShifts();
  const share = safeShare();
  for (let index = 0; index < members.length; index++) {
    const body = memberAt(index);
    const shift = velocityOf(body);
    body.x += share * shift.x;
    body.y += share * shift.y;
    turnPose(body, share * shift.spin, body);
  }
  return true;
}
