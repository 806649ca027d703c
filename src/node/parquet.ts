// A table as typed Parquet, written a group of rows at a time.
import { ByteWriter, ParquetWriter, schemaFromColumnData, type BasicType } from 'hyparquet-writer';
import type { Column } from '../record/sources.ts';
import { OutputError, type Output } from './output.ts';

const GROUP_ROWS = 100_000;
const TYPES: Readonly<Record<Column['kind'], BasicType>> = {
  integer: 'INT64',
  float: 'DOUBLE',
  boolean: 'BOOLEAN',
  text: 'STRING',
};

const fitsInteger = (value: unknown): boolean => value === null || Number.isSafeInteger(value);

export class ParquetTable {
  private readonly path: string;
  private readonly output: Output;
  private readonly bytes = new ByteWriter();
  private columns: readonly Column[];
  private writer: ParquetWriter | undefined;
  private rows: (readonly unknown[])[] = [];

  constructor(path: string, output: Output, columns: readonly Column[]) {
    this.path = path;
    this.output = output;
    this.columns = columns;
  }

  add(rows: Iterable<readonly unknown[]>): void {
    for (const row of rows) if (this.rows.push(row) === GROUP_ROWS) this.writeGroup();
  }

  end(): void {
    void this.writeGroup().finish();
    this.drain();
  }

  /** Code may leave a fraction or NaN in an `Integer`. The first group can still make such a column one of floats. */
  private begin(): ParquetWriter {
    this.columns = this.columns.map(({ name, kind }, index) => ({
      name,
      kind: kind === 'integer' && !this.rows.every((row) => fitsInteger(row[index])) ? 'float' : kind,
    }));
    const columnData = this.columns.map(({ name, kind }) => ({ name, type: TYPES[kind], nullable: true, data: [] }));
    return new ParquetWriter({ writer: this.bytes, schema: schemaFromColumnData({ columnData }) });
  }

  private stored({ name, kind }: Column, value: unknown): unknown {
    if (value === null) return null;
    if (kind !== 'integer') return kind === 'float' ? Number(value) : kind === 'boolean' ? Boolean(value) : value;
    if (fitsInteger(value)) return BigInt(value as number);
    throw new OutputError(this.path, new Error(`the Integer ${name} holds ${Number(value)}. Declare it as a Float`));
  }

  private writeGroup(): ParquetWriter {
    const writer = (this.writer ??= this.begin());
    const columnData = this.columns.map((column, index) => ({
      name: column.name,
      data: this.rows.map((row) => this.stored(column, row[index])),
    }));
    // It gives a promise only where its bytes go to something asynchronous.
    void writer.write({ columnData, rowGroupSize: GROUP_ROWS });
    this.rows = [];
    this.drain();
    return writer;
  }

  private drain(): void {
    this.output.writeBytes(this.bytes.getBytes());
    this.bytes.index = 0;
  }
}
