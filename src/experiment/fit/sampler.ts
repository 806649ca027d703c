// Sequential approximate Bayesian computation within a fixed budget (Lenormand, Jabot and Deffuant 2013), with a uniform prior
// on the unit cube. A point's weight counts every round that could have drawn it (Cornuet et al. 2012).
import { halton } from '../../math/halton.ts';
import { Random, seededGenerator } from '../../math/random.ts';
import { Proposal, type Point } from './proposal.ts';

/** As shares of the budget: the first round, each later one, and the points that are accepted at the least. */
const [FIRST_SHARE, ROUND_SHARE, KEPT_SHARE] = [0.2, 0.1, 0.05];
const [FEWEST_KEPT, MOST_PARENTS] = [10, 200];

export interface Particle {
  /** An index into the sampler's points. */
  readonly index: number;
  /** Those of a posterior add up to 1. */
  readonly weight: number;
}

/** The fewest points that a fit of so many names can do with. */
export const leastBudget = (dimensions: number): number => 50 * dimensions;

/** So many of equal weight, by systematic resampling. */
export function resampled(particles: readonly Particle[], count = MOST_PARENTS): number[] {
  const indexes: number[] = [];
  let reached = 0;
  for (const { index, weight } of particles)
    for (reached += weight * count; indexes.length + 0.5 < reached;) indexes.push(index);
  return indexes;
}

export class Sampler {
  readonly points: Point[];
  /** By point, for those that have been run. Infinity if there is no result. */
  readonly losses: number[] = [];
  private readonly budget: number;
  private readonly observations: number;
  private readonly firstRound: number;
  private readonly proposals: Proposal[] = [];
  private readonly random = new Random(seededGenerator(1, 'fit'));

  constructor(dimensions: number, budget: number, observations: number) {
    const coordinates = Array.from({ length: dimensions }, (_, coordinate) => halton(coordinate));
    this.budget = budget;
    this.observations = observations;
    this.firstRound = Math.ceil(FIRST_SHARE * budget);
    this.points = Array.from({ length: this.firstRound }, (_, index) => coordinates.map((shareAt) => shareAt(index)));
  }

  /** Once every point has its loss. False if the budget is spent, or too few runs have had a result. */
  addRound(): boolean {
    const count = Math.min(Math.ceil(ROUND_SHARE * this.budget), this.budget - this.points.length);
    const parents = count > 0 ? this.posterior() : [];
    if (parents.length < 2) return false;
    const proposal = new Proposal(
      resampled(parents).map((index) => this.points[index]),
      count,
      this.random,
    );
    this.proposals.push(proposal);
    for (const point of proposal.points) this.points.push(point);
    return true;
  }

  posterior(): Particle[] {
    const tolerance = this.tolerance();
    const accepted = this.losses.flatMap((loss, index) => {
      if (loss > tolerance || loss === Infinity) return [];
      const intensity = this.proposals.reduce(
        (sum, proposal) => sum + proposal.intensityAt(this.points[index]),
        this.firstRound,
      );
      return { index, weight: 1 / intensity };
    });
    const total = accepted.reduce((sum, { weight }) => sum + weight, 0);
    return accepted.map(({ index, weight }) => ({ index, weight: weight / total }));
  }

  /**
   * The tolerance must not shrink to the least loss, or a model with no chance in it would seem certain of noisy data. At the
   * floor, the accepted points have the variance that least squares gives its estimates.
   */
  private tolerance(): number {
    const sorted = Float64Array.from(this.losses).sort();
    const dimensions = this.points[0].length;
    const floor = sorted[0] * Math.sqrt(1 + (dimensions + 2) / Math.max(1, this.observations - dimensions));
    return Math.max(floor, sorted[Math.max(FEWEST_KEPT, Math.ceil(KEPT_SHARE * this.budget)) - 1]);
  }
}
