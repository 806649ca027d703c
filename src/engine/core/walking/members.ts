// The crowd of walkers that the host has lent the core.
import { MemberField } from '../layout';
import { Pool } from '../pool';

/** `MemberField` describes it. What every pair reads comes first, and fills one cache line. */
@unmanaged
export class Member {
  radius: f64;
  room: f64;
  wishX: f64;
  wishY: f64;
  rest: f64;
  closeAhead: f64;
  headingX: f64;
  headingY: f64;
  layer: f64;
  leftward: f64;
  speed: f64;
  timeGap: f64;
  x: f64;
  y: f64;
  vx: f64;
  vy: f64;

  @inline get position(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Member>('x'));
  }

  @inline get heading(): v128 {
    return v128.load(changetype<usize>(this), offsetof<Member>('headingX'));
  }

  @inline set heading(value: v128) {
    v128.store(changetype<usize>(this), value, offsetof<Member>('headingX'));
  }
}

export const members = new Pool<Member>();

export function checkMemberLayout(): void {
  if (offsetof<Member>('room') !== 8 * MemberField.room) ERROR('MemberField.room is misplaced');
  if (offsetof<Member>('x') !== 8 * MemberField.x) ERROR('MemberField.x is misplaced');
  if (offsetof<Member>() !== 8 * MemberField.count) ERROR('MemberField.count is wrong');
}
