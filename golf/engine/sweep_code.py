"""The inner loops of the forecasts, in WebAssembly text. `sweep.py` lays out their memory.

A state is the height of each column. It has a row of values, one for each stage of the stock:
what it is worth to end a run there. Lower is better. States are visited in counting order, with
the last column as the lowest digit, so each comes after all that a play can lead to. For each:

  1. For every waste rank, find the row for playing at least one card on it.
  2. From those, work out the state's own row, by one of three models of the stock.
  3. For every column, note the row for having just played it to get here: stop, or play on.

The row from step 3 is read once, by the state with that card put back, which comes a fixed
number of states later. So each column needs only a ring of that many rows, and one more.

Only some states are asked about. One that takes several turns to reach from those needs only the
stages with that many fewer cards in the stock, and one that cannot be reached is skipped. The
rest of a row holds stale values, which nothing that is asked about depends on.

Memory begins with these tables, and `sweep.py` puts the rest after them.

    0  a record of 32 bytes for each of the 7 columns:
         +0 its height in this state      +4 its full height
         +8 the start of its ring        +12 the end of its ring
        +16 the row to write             +20 the row to read
        +24 its ranks, a byte each, from the bottom card up
  256  for each rank, two bytes: the waste ranks that it plays on, or 255 for none
  286  for each number of turns left, the 16-bit offset of its last stage in a row
  320  "plays": for each waste rank, the address of its row from step 1
  384  a list of the rows that step 2 has to look at, each with a second 32-bit number
  512  the state's own row
"""

WAT = """
(module
  (import "sweep" "memory" (memory 1))
  ;; 0 for fresh draws, 1 for exact draws and 2 for known orders.
  (import "sweep" "model" (global $model i32))
  ;; Where the model's description of the stock is.
  (import "sweep" "stock" (global $stock i32))
  ;; The number of cards in the stock.
  (import "sweep" "whole_stock" (global $whole_stock i32))
  ;; A multiple of 32. No run is played with the whole stock left, so that stage is not in a ring.
  (import "sweep" "row_bytes" (global $row_bytes i32))
  ;; Where there is a spare row for each waste rank.
  (import "sweep" "spare_rows" (global $spare_rows i32))
  ;; The value of one stroke, in the models with 16-bit values.
  (import "sweep" "stroke" (global $stroke i32))

  ;; For this state: the offset of the last stage that it needs, and of the last that a ring keeps.
  (global $last_stage (mut i32) (i32.const 0))
  (global $last_kept (mut i32) (i32.const 0))

  ;; `$states` has a byte for each state: the most turns that can be left there, or -1. Each state
  ;; that can have the whole stock left adds its last stage to `$results`. The first state is the
  ;; cleared table, and the caller has put its row in place.
  (func (export "sweep") (param $states i32) (param $results i32) (param $stage_bytes i32)
    (local $cards i32) (local $turns i32)
    (loop $each_state
      (local.set $turns (i32.load8_s (local.get $states)))
      (if (i32.ge_s (local.get $turns) (i32.const 0))
        (then
          (global.set $last_stage
            (i32.load16_u offset=286 (i32.shl (local.get $turns) (i32.const 1))))
          (global.set $last_kept
            (i32.sub
              (global.get $last_stage)
              (i32.eq (global.get $last_stage) (global.get $row_bytes))))
          (call $find_plays)
          (if (local.get $cards)
            (then
              (block $done
                (block $known
                  (block $exact
                    (block $fresh (br_table $fresh $exact $known (global.get $model)))
                    (call $fresh_draws (local.get $cards))
                    (br $done))
                  (call $exact_draws (local.get $cards))
                  (br $done))
                (call $known_orders (local.get $cards)))))
          (call $note_landings)
          (if (i32.eq (local.get $turns) (global.get $whole_stock))
            (then
              (memory.copy
                (local.get $results)
                (i32.add (i32.const 512) (global.get $last_stage))
                (local.get $stage_bytes))
              (local.set $results (i32.add (local.get $results) (local.get $stage_bytes)))))))
      (call $turn_rings)
      (local.set $states (i32.add (local.get $states) (i32.const 1)))
      (br_if $each_state (local.tee $cards (call $next_state (local.get $cards))))))

  ;; Counts the heights up by one, and returns the new number of cards: 0 after the last state.
  (func $next_state (param $cards i32) (result i32)
    (local $column i32) (local $height i32)
    (local.set $column (i32.const 224))
    (loop $columns
      (local.set $column (i32.sub (local.get $column) (i32.const 32)))
      (local.set $height (i32.load (local.get $column)))
      (if (i32.lt_u (local.get $height) (i32.load offset=4 (local.get $column)))
        (then
          (i32.store (local.get $column) (i32.add (local.get $height) (i32.const 1)))
          (return (i32.add (local.get $cards) (i32.const 1)))))
      (i32.store (local.get $column) (i32.const 0))
      (local.set $cards (i32.sub (local.get $cards) (local.get $height)))
      (br_if $columns (local.get $column)))
    (i32.const 0))

  ;; Step 1. A rank on which nothing plays points at the state's own row, since it has to stop.
  (func $find_plays
    (local $column i32) (local $height i32) (local $played i32) (local $wastes i32)
    (local $waste i32) (local $entry i32) (local $best i32) (local $spare i32)
    (v128.store (i32.const 320) (v128.const i32x4 512 512 512 512))
    (v128.store (i32.const 336) (v128.const i32x4 512 512 512 512))
    (v128.store (i32.const 352) (v128.const i32x4 512 512 512 512))
    (i32.store (i32.const 368) (i32.const 512))
    (loop $columns
      (if (local.tee $height (i32.load (local.get $column)))
        (then
          (local.set $played (i32.load offset=20 (local.get $column)))
          (local.set $wastes
            (i32.load16_u offset=256
              (i32.shl
                (i32.load8_u offset=23 (i32.add (local.get $column) (local.get $height)))
                (i32.const 1))))
          (local.set $wastes (i32.or (local.get $wastes) (i32.const 0xff0000)))
          (block $done
            (loop $each_waste
              (local.set $waste (i32.and (local.get $wastes) (i32.const 255)))
              (br_if $done (i32.eq (local.get $waste) (i32.const 255)))
              (local.set $entry (i32.shl (local.get $waste) (i32.const 2)))
              (local.set $best (i32.load offset=320 (local.get $entry)))
              (if (i32.eq (local.get $best) (i32.const 512))
                (then (i32.store offset=320 (local.get $entry) (local.get $played)))
                (else
                  (local.set $spare
                    (i32.add
                      (global.get $spare_rows)
                      (i32.mul (local.get $waste) (global.get $row_bytes))))
                  (i32.store offset=320 (local.get $entry) (local.get $spare))
                  (call $lower_of (local.get $spare) (local.get $best) (local.get $played))))
              (local.set $wastes (i32.shr_u (local.get $wastes) (i32.const 8)))
              (br $each_waste)))))
      (local.set $column (i32.add (local.get $column) (i32.const 32)))
      (br_if $columns (i32.ne (local.get $column) (i32.const 224)))))

  ;; Step 3.
  (func $note_landings
    (local $column i32) (local $height i32)
    (loop $columns
      (local.set $height (i32.load (local.get $column)))
      (if (i32.lt_u (local.get $height) (i32.load offset=4 (local.get $column)))
        (then
          (call $lower_of
            (i32.load offset=16 (local.get $column))
            (i32.const 512)
            (i32.load offset=320
              (i32.shl
                (i32.load8_u offset=24 (i32.add (local.get $column) (local.get $height)))
                (i32.const 2))))))
      (local.set $column (i32.add (local.get $column) (i32.const 32)))
      (br_if $columns (i32.ne (local.get $column) (i32.const 224)))))

  ;; The row just read is the next to be written, and the one after it is the next to be read.
  (func $turn_rings
    (local $column i32) (local $row i32)
    (loop $columns
      (local.set $row (i32.load offset=20 (local.get $column)))
      (i32.store offset=16 (local.get $column) (local.get $row))
      (local.set $row (i32.add (local.get $row) (global.get $row_bytes)))
      (i32.store offset=20 (local.get $column)
        (select
          (i32.load offset=8 (local.get $column))
          (local.get $row)
          (i32.eq (local.get $row) (i32.load offset=12 (local.get $column)))))
      (local.set $column (i32.add (local.get $column) (i32.const 32)))
      (br_if $columns (i32.ne (local.get $column) (i32.const 224)))))

  ;; Fills a row with the lower value of two others at each stage.
  (func $lower_of (param $to i32) (param $a i32) (param $b i32)
    (local $end i32)
    (local.set $end (i32.add (local.get $to) (global.get $last_kept)))
    (loop $values
      (if (i32.eq (global.get $model) (i32.const 2))
        (then
          (v128.store (local.get $to)
            (i8x16.min_s (v128.load (local.get $a)) (v128.load (local.get $b))))
          (v128.store offset=16 (local.get $to)
            (i8x16.min_s
              (v128.load offset=16 (local.get $a)) (v128.load offset=16 (local.get $b)))))
        (else
          (v128.store (local.get $to)
            (i16x8.min_s (v128.load (local.get $a)) (v128.load (local.get $b))))
          (v128.store offset=16 (local.get $to)
            (i16x8.min_s
              (v128.load offset=16 (local.get $a)) (v128.load offset=16 (local.get $b))))))
      (local.set $a (i32.add (local.get $a) (i32.const 32)))
      (local.set $b (i32.add (local.get $b) (i32.const 32)))
      (local.set $to (i32.add (local.get $to) (i32.const 32)))
      (br_if $values (i32.le_u (local.get $to) (local.get $end)))))

  ;; A stage is a number of turns left, with a 16-bit value. The stock is a 32-bit weight for each
  ;; rank, in 65,536ths. One more turn gains the weighted sum of what playing on each rank gains.
  (func $fresh_draws (param $cards i32)
    (local $entry i32) (local $row i32) (local $weight i32) (local $end i32)
    (local $stage i32) (local $value i32) (local $gain i32) (local $sum i32)
    ;; List the ranks that are in the stock and start a run. The others gain nothing.
    (loop $ranks
      (local.set $row (i32.load offset=320 (local.get $entry)))
      (local.set $weight (i32.load (i32.add (global.get $stock) (local.get $entry))))
      (i32.store offset=384 (local.get $end) (local.get $row))
      (i32.store offset=388 (local.get $end) (local.get $weight))
      (local.set $end
        (i32.add
          (local.get $end)
          (i32.shl
            (i32.and
              (i32.ne (local.get $row) (i32.const 512))
              (i32.ne (local.get $weight) (i32.const 0)))
            (i32.const 3))))
      (local.set $entry (i32.add (local.get $entry) (i32.const 4)))
      (br_if $ranks (i32.ne (local.get $entry) (i32.const 52))))
    (local.set $value (i32.mul (local.get $cards) (global.get $stroke)))
    (loop $stages
      (i32.store16 offset=512 (local.get $stage) (local.get $value))
      (if (i32.eq (local.get $stage) (global.get $last_stage)) (then (return)))
      (local.set $sum (i32.const 32768))
      (if (local.tee $entry (local.get $end))
        (then
          (loop $listed
            (local.set $gain
              (i32.sub
                (i32.load16_s (i32.add (i32.load offset=376 (local.get $entry)) (local.get $stage)))
                (local.get $value)))
            (local.set $sum
              (i32.add
                (local.get $sum)
                (i32.mul
                  (i32.load offset=380 (local.get $entry))
                  (i32.and (local.get $gain) (i32.shr_s (local.get $gain) (i32.const 31))))))
            (br_if $listed (local.tee $entry (i32.sub (local.get $entry) (i32.const 8)))))))
      (local.set $value (i32.add (local.get $value) (i32.shr_s (local.get $sum) (i32.const 16))))
      (local.set $stage (i32.add (local.get $stage) (i32.const 2)))
      (br $stages)))

  ;; A stage is a set of cards left in the stock, with a 16-bit value. The stock is a list of the
  ;; draws from every set, smaller sets first. A draw is four 32-bit numbers: its rank's place in
  ;; "plays", the stage that it leaves, its chance in 65,536ths, and whether it is its set's last.
  (func $exact_draws (param $cards i32)
    (local $draw i32) (local $stage i32) (local $rest i32)
    (local $stop i32) (local $play i32) (local $sum i32)
    (local.set $draw (global.get $stock))
    (i32.store16 (i32.const 512) (i32.mul (local.get $cards) (global.get $stroke)))
    (block $done
      (loop $stages
        (br_if $done (i32.eq (local.get $stage) (global.get $last_stage)))
        (local.set $sum (i32.const 32768))
        (loop $draws
          (local.set $rest (i32.load offset=4 (local.get $draw)))
          (local.set $stop (i32.load16_s offset=512 (local.get $rest)))
          (local.set $play
            (i32.load16_s
              (i32.add (i32.load offset=320 (i32.load (local.get $draw))) (local.get $rest))))
          (local.set $sum
            (i32.add
              (local.get $sum)
              (i32.mul
                (i32.load offset=8 (local.get $draw))
                (select
                  (local.get $play) (local.get $stop)
                  (i32.lt_s (local.get $play) (local.get $stop))))))
          (i32.eqz (i32.load offset=12 (local.get $draw)))
          (local.set $draw (i32.add (local.get $draw) (i32.const 16)))
          (br_if $draws))
        (local.set $stage (i32.add (local.get $stage) (i32.const 2)))
        (i32.store16 offset=512 (local.get $stage) (i32.shr_s (local.get $sum) (i32.const 16)))
        (br $stages))))

  ;; A stage is a number of turns left, with the best strokes for each of 32 orders, a byte each.
  ;; The stock is a row for each rank: -128 where that rank comes next, and 127 where it does not.
  ;; So the higher of that and the row for playing on the rank counts only where it should.
  (func $known_orders (param $cards i32)
    (local $entry i32) (local $row i32) (local $mask i32) (local $end i32) (local $stage i32)
    (local $first v128) (local $second v128)
    ;; List the ranks that start a run.
    (local.set $mask (global.get $stock))
    (loop $ranks
      (local.set $row (i32.load offset=320 (local.get $entry)))
      (i32.store offset=384 (local.get $end) (local.get $row))
      (i32.store offset=388 (local.get $end) (local.get $mask))
      (local.set $end
        (i32.add
          (local.get $end) (i32.shl (i32.ne (local.get $row) (i32.const 512)) (i32.const 3))))
      (local.set $mask (i32.add (local.get $mask) (global.get $row_bytes)))
      (local.set $entry (i32.add (local.get $entry) (i32.const 4)))
      (br_if $ranks (i32.ne (local.get $entry) (i32.const 52))))
    (local.set $first (local.tee $second (i8x16.splat (local.get $cards))))
    (loop $stages
      (v128.store offset=512 (local.get $stage) (local.get $first))
      (v128.store offset=528 (local.get $stage) (local.get $second))
      (if (i32.eq (local.get $stage) (global.get $last_stage)) (then (return)))
      (if (local.tee $entry (local.get $end))
        (then
          (loop $listed
            (local.set $row (i32.add (i32.load offset=376 (local.get $entry)) (local.get $stage)))
            (local.set $mask (i32.add (i32.load offset=380 (local.get $entry)) (local.get $stage)))
            (local.set $first
              (i8x16.min_s
                (local.get $first)
                (i8x16.max_s (v128.load (local.get $row)) (v128.load (local.get $mask)))))
            (local.set $second
              (i8x16.min_s
                (local.get $second)
                (i8x16.max_s
                  (v128.load offset=16 (local.get $row)) (v128.load offset=16 (local.get $mask)))))
            (br_if $listed (local.tee $entry (i32.sub (local.get $entry) (i32.const 8)))))))
      (local.set $stage (i32.add (local.get $stage) (i32.const 32)))
      (br $stages))))
"""
