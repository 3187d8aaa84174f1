// Written by clients/generate_types.py from openapi.yaml. Do not edit.
export type VariantName = "classic" | "bicolor" | "tricolor" | "cyclic" | "linear" | "star";
export type Position = Array<Array<number>>;
export type Method = "shortest" | "recursive" | "longest";
export interface Rules {
  allowed: Array<Array<string>>;
  colors: number;
}
export interface Puzzle {
  variant: VariantName;
  disks: number;
  pegs: number;
  labels: Array<string>;
  color_names?: Array<string>;
  allowed?: Array<Array<string>>;
  source?: string;
  target?: string;
  start?: Position;
  goal: Position;
  method?: Method;
  effective_rules: Rules;
}
export type Optimality = "proven" | "conjectured" | "no";
export interface Move {
  disk: number;
  from: string;
  to: string;
  size?: number;
  color?: number;
  color_name?: string;
}
export interface PositionAnswer {
  position: Position;
  step: bigint;
  total: bigint;
  puzzle: Puzzle;
}
export interface Option {
  move: Move;
  distance: bigint | null;
  position: Position;
}
export interface Hint {
  distance: bigint;
  move: Move | null;
  options: Array<Option>;
  optimality: Optimality;
  puzzle: Puzzle;
}
export interface DrawnPuzzle {
  start: Position;
  goal: Position;
  distance: bigint;
  moves?: Array<Move>;
}
export interface Puzzles {
  items: Array<DrawnPuzzle>;
  distinct: number;
  seed: string;
  puzzle: Puzzle;
}
export interface DistanceCount {
  distance: bigint;
  count: bigint;
}
export interface Enumeration {
  variant: VariantName;
  disks: number;
  pegs: number;
  labels: Array<string>;
  color_names?: Array<string>;
  allowed?: Array<Array<string>>;
  source?: string;
  target?: string;
  start?: Position;
  goal: Position;
  method?: Method;
  effective_rules: Rules;
  min_length?: number | bigint;
  max_length?: number | bigint;
  slack?: number | bigint;
}
export interface Solution {
  number: bigint;
  length: number;
  moves: Array<string>;
}
export interface SolutionCount {
  disks: number;
  count: bigint | null;
  digits: bigint;
  approx: string;
  years: string;
  puzzle: Enumeration;
}
export interface LengthCount {
  length: number;
  count: bigint;
}
export interface SolutionLengths {
  disks: number;
  total: bigint;
  items: Array<LengthCount>;
  puzzle: Enumeration;
}
export interface SolutionSample {
  total: bigint;
  seed: string;
  puzzle: Enumeration;
  items: Array<Solution>;
}
export interface Mistake {
  move: number;
  line: number | null;
  code: "unreadable" | "unknown_peg" | "unknown_disk" | "same_peg" | "empty_peg" | "not_on_top" | "larger_on_smaller" | "forbidden_direction";
  detail: string;
}
export interface Doubt {
  line: number;
  code: "which_moves" | "line_left_out" | "retracted" | "unknown_words" | "disk_numbers" | "which_part" | "repeated_moves" | "unreadable" | "not_read" | "encoding";
  detail: string;
}
export interface TracedMove {
  move: number;
  position: Position;
  distance: bigint | null;
}
export interface Verdict {
  legal: boolean;
  solved: boolean;
  optimal: boolean | null;
  cycle_free: boolean;
  length: number;
  valid_moves: number;
  read_as: Array<string>;
  error: Mistake | null;
  position: Position;
  remaining: bigint | null;
  hint: Move | null;
  shortest: bigint | null;
  optimality: Optimality | null;
  first_detour: number | null;
  number: bigint | null;
  unknown: Array<string>;
  lines: Array<Array<number>> | null;
  truncated: boolean;
  score: number | null;
  first_wrong_position: number | null;
  doubts?: Array<Doubt>;
  violations?: Array<Mistake>;
  violation_count?: number;
  trace?: Array<TracedMove>;
}
export type JobStatus = "queued" | "running" | "succeeded" | "failed" | "cancelled";
export type JobEcho = Record<string, any>;
export interface Progress {
  done: bigint;
  ready: bigint;
  total: bigint;
}
export interface FieldError {
  field: string;
  detail: string;
}
export interface Problem {
  type: string;
  title: string;
  status: number;
  detail: string;
  errors?: Array<FieldError>;
  job?: JobRequest;
  puzzle?: Record<string, any>;
  max_limit?: bigint;
  max_length?: number;
  slack?: number;
  ready?: bigint;
}
export interface Job {
  id: string;
  kind: "moves" | "solutions" | "count" | "verify" | "audit" | "distances";
  status: JobStatus;
  request: JobEcho;
  progress: Progress;
  total_is_exact: boolean;
  eta_seconds: number | null;
  summary: Summary | null;
  error: Problem | null;
  created_at: string;
  started_at: string | null;
  finished_at: string | null;
  expires_at: string;
  result: string;
}
export type EventType = "job.succeeded" | "job.failed" | "job.cancelled";
export interface Event {
  cursor: string;
  type: EventType;
  job_id: string;
  kind: "moves" | "solutions" | "count" | "verify" | "audit" | "distances";
  tag: string | null;
  at: string;
}
export interface GradedItem {
  index: number;
  id: string | number | null;
  disks: number | null;
  meta: Record<string, any> | null;
  verdict: Verdict | null;
  problem: Problem | null;
}
export interface Finding {
  row: number;
  line: number;
  code: "illegal" | "unfinished" | "cyclic" | "repeated" | "misnumbered";
  detail: string;
}
export interface Group {
  items: number;
  legal: number;
  solved: number;
  optimal: number;
  problems: number;
  doubtful: number;
  key: Record<string, any>;
  truncated: number;
  score: number | null;
}
export interface Summary {
  count?: bigint;
  digits?: bigint;
  approx?: string;
  years?: string;
  items?: number;
  legal?: number;
  solved?: number;
  optimal?: number;
  problems?: number;
  doubtful?: number;
  groups?: Array<Group>;
  rows?: number;
  valid?: number;
  distinct?: number;
  complete?: boolean | null;
  unchecked_numbers?: number;
  positions?: bigint;
  farthest?: bigint;
  example?: Position;
  mean?: string;
}
export type Format = "json" | "text" | "ndjson" | "csv";
export interface MovesRequest {
  template?: string | null;
  offset?: number | bigint | null;
  limit?: number | bigint | null;
  source?: string | number | null;
  target?: string | number | null;
  variant?: VariantName | null;
  disks?: number | bigint | null;
  pegs?: number | bigint | null;
  labels?: ReadonlyArray<string | number> | string | null;
  color_names?: ReadonlyArray<string | number> | string | null;
  allowed?: ReadonlyArray<ReadonlyArray<string | number>> | string | null;
  goal?: ReadonlyArray<ReadonlyArray<number>> | string | null;
  effective_rules?: Record<string, any> | string | null;
  start?: ReadonlyArray<ReadonlyArray<number>> | string | null;
  method?: Method | null;
}
export interface PositionRequest {
  source?: string | number | null;
  target?: string | number | null;
  variant?: VariantName | null;
  disks?: number | bigint | null;
  pegs?: number | bigint | null;
  labels?: ReadonlyArray<string | number> | string | null;
  color_names?: ReadonlyArray<string | number> | string | null;
  allowed?: ReadonlyArray<ReadonlyArray<string | number>> | string | null;
  goal?: ReadonlyArray<ReadonlyArray<number>> | string | null;
  effective_rules?: Record<string, any> | string | null;
  start?: ReadonlyArray<ReadonlyArray<number>> | string | null;
  method?: Method | null;
  step?: number | bigint | null;
  number?: number | bigint | null;
  moves?: string | ReadonlyArray<string> | null;
}
export interface PuzzleRequest {
  source?: string | number | null;
  target?: string | number | null;
  variant?: VariantName | null;
  disks?: number | bigint | null;
  pegs?: number | bigint | null;
  labels?: ReadonlyArray<string | number> | string | null;
  color_names?: ReadonlyArray<string | number> | string | null;
  allowed?: ReadonlyArray<ReadonlyArray<string | number>> | string | null;
  goal?: ReadonlyArray<ReadonlyArray<number>> | string | null;
  effective_rules?: Record<string, any> | string | null;
  start?: ReadonlyArray<ReadonlyArray<number>> | string | null;
  method?: Method | null;
}
export interface PuzzlesRequest {
  seed?: string | number | null;
  variant?: VariantName | null;
  disks?: number | bigint | null;
  pegs?: number | bigint | null;
  labels?: ReadonlyArray<string | number> | string | null;
  color_names?: ReadonlyArray<string | number> | string | null;
  allowed?: ReadonlyArray<ReadonlyArray<string | number>> | string | null;
  goal?: ReadonlyArray<ReadonlyArray<number>> | string | null;
  effective_rules?: Record<string, any> | string | null;
  distance?: number | bigint | null;
  min_distance?: number | bigint | null;
  max_distance?: number | bigint | null;
  count?: number | bigint | null;
  solution?: boolean | null;
}
export interface SolutionsRequest {
  template?: string | null;
  offset?: number | bigint | null;
  limit?: number | bigint | null;
  source?: string | number | null;
  target?: string | number | null;
  variant?: VariantName | null;
  disks?: number | bigint | null;
  pegs?: number | bigint | null;
  labels?: ReadonlyArray<string | number> | string | null;
  color_names?: ReadonlyArray<string | number> | string | null;
  allowed?: ReadonlyArray<ReadonlyArray<string | number>> | string | null;
  goal?: ReadonlyArray<ReadonlyArray<number>> | string | null;
  effective_rules?: Record<string, any> | string | null;
  start?: ReadonlyArray<ReadonlyArray<number>> | string | null;
  method?: Method | null;
  min_length?: number | bigint | null;
  max_length?: number | bigint | null;
  slack?: number | bigint | null;
}
export interface CountRequest {
  source?: string | number | null;
  target?: string | number | null;
  variant?: VariantName | null;
  disks?: number | bigint | null;
  pegs?: number | bigint | null;
  labels?: ReadonlyArray<string | number> | string | null;
  color_names?: ReadonlyArray<string | number> | string | null;
  allowed?: ReadonlyArray<ReadonlyArray<string | number>> | string | null;
  goal?: ReadonlyArray<ReadonlyArray<number>> | string | null;
  effective_rules?: Record<string, any> | string | null;
  start?: ReadonlyArray<ReadonlyArray<number>> | string | null;
  method?: Method | null;
  min_length?: number | bigint | null;
  max_length?: number | bigint | null;
  slack?: number | bigint | null;
}
export interface SampleRequest {
  template?: string | null;
  seed?: string | number | null;
  count?: number | bigint | null;
  source?: string | number | null;
  target?: string | number | null;
  variant?: VariantName | null;
  disks?: number | bigint | null;
  pegs?: number | bigint | null;
  labels?: ReadonlyArray<string | number> | string | null;
  color_names?: ReadonlyArray<string | number> | string | null;
  allowed?: ReadonlyArray<ReadonlyArray<string | number>> | string | null;
  goal?: ReadonlyArray<ReadonlyArray<number>> | string | null;
  effective_rules?: Record<string, any> | string | null;
  start?: ReadonlyArray<ReadonlyArray<number>> | string | null;
  method?: Method | null;
  min_length?: number | bigint | null;
  max_length?: number | bigint | null;
  slack?: number | bigint | null;
}
export interface VerifyRequest {
  source?: string | number | null;
  target?: string | number | null;
  variant?: VariantName | null;
  disks?: number | bigint | null;
  pegs?: number | bigint | null;
  labels?: ReadonlyArray<string | number> | string | null;
  color_names?: ReadonlyArray<string | number> | string | null;
  allowed?: ReadonlyArray<ReadonlyArray<string | number>> | string | null;
  goal?: ReadonlyArray<ReadonlyArray<number>> | string | null;
  effective_rules?: Record<string, any> | string | null;
  start?: ReadonlyArray<ReadonlyArray<number>> | string | null;
  method?: Method | null;
  template?: string | null;
  charset?: string | null;
  extract?: boolean | null;
  disk_numbers?: "smallest_1" | "smallest_0" | "largest_1" | "largest_0" | null;
  on_illegal?: "stop" | "skip" | null;
  trace?: boolean | null;
  moves: string | ReadonlyArray<any> | Record<string, any>;
}
export interface JobRequest {
  offset?: number | bigint | null;
  limit?: number | bigint | null;
  source?: string | number | null;
  target?: string | number | null;
  variant?: VariantName | null;
  disks?: number | bigint | null;
  pegs?: number | bigint | null;
  labels?: ReadonlyArray<string | number> | string | null;
  color_names?: ReadonlyArray<string | number> | string | null;
  allowed?: ReadonlyArray<ReadonlyArray<string | number>> | string | null;
  goal?: ReadonlyArray<ReadonlyArray<number>> | string | null;
  effective_rules?: Record<string, any> | string | null;
  start?: ReadonlyArray<ReadonlyArray<number>> | string | null;
  method?: Method | null;
  kind: "moves" | "solutions" | "count" | "verify" | "audit" | "distances";
  tag?: string | number | null;
  min_length?: number | bigint | null;
  max_length?: number | bigint | null;
  slack?: number | bigint | null;
  template?: string | null;
  charset?: string | null;
  extract?: boolean | null;
  disk_numbers?: "smallest_1" | "smallest_0" | "largest_1" | "largest_0" | null;
  on_illegal?: "stop" | "skip" | null;
  trace?: boolean | null;
  items?: ReadonlyArray<any> | string;
  group_by?: ReadonlyArray<string> | string | null;
  split_by?: ReadonlyArray<string> | string | null;
  listing?: string;
}
export interface JobFilter {
  status?: JobStatus;
  kind?: "moves" | "solutions" | "count" | "verify" | "audit" | "distances";
  tag?: string;
}
