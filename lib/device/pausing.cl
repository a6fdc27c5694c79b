// A block in the lanes form can pause, and go on in the kernel's next launch. lib/image/pauses.h
// says why, and describes the header below. A block's record holds its shared memory, and then the
// state of each of its work-items.

typedef struct {
    uint unfinished, patience, takes_turns, shared_bytes, records_offset, record_bytes;
    uint record_count, unused;
} cocl_paused_grid;
#define COCL_STAGE_NEW 0
#define COCL_STAGE_PAUSED 1
#define COCL_STAGE_ENDED 2
// What a work-item saves beside its threads. Pointers into the two places move with them.
typedef struct {
    ulong arena, saved;
    uint point, turns;
} cocl_pause;
typedef uint __attribute__((may_alias)) cocl_paused_word;

COCL_INLINE global uint *cocl_move_state(global uint *record, void *state, uint bytes, bool saves) {
    cocl_paused_word *words = (cocl_paused_word *)state;
    for (uint i = 0; i < COCL_ROLLED(bytes / 4); i++) {
        if (saves)
            record[i] = words[i];
        else
            words[i] = record[i];
    }
    return record + bytes / 4;
}

COCL_INLINE void cocl_move_shared(global char *record, COCL_SHARED_SPACE char *arena, uint bytes,
                                  bool saves) {
    for (uint i = COCL_FIRST_WARP; i < (bytes + 3) / 4; i += COCL_WORK_ITEMS) {
        COCL_SHARED_SPACE cocl_paused_word *word = (COCL_SHARED_SPACE cocl_paused_word *)arena + i;
        if (saves)
            ((global uint *)record)[i] = *word;
        else
            *word = ((global uint *)record)[i];
    }
}

// The block's stage for this launch. Until it pauses again, it counts as ended.
COCL_INLINE uint cocl_take_stage(global cocl_paused_grid *grid, global uint *stage,
                                 bool has_record) {
    uint was = *stage;
    if (was == COCL_STAGE_ENDED) return was;
    if (!(grid->takes_turns && has_record) && *(volatile global uint *)&grid->unfinished) {
        atomic_inc(&grid->unfinished);
        return COCL_STAGE_ENDED;
    }
    *stage = COCL_STAGE_ENDED;
    return was;
}

#define COCL_GOES_ON 0
#define COCL_RESUMES 1
#define COCL_LEAVES 2
// Called before each turn. The whole block gets the same answer.
COCL_INLINE uint cocl_turn_in(global cocl_paused_grid *grid, size_t block, local uint *scratch,
                              cocl_pause *pause, cocl_lane_state *lanes, void *saved,
                              uint saved_bytes, bool has_arena, COCL_SHARED_SPACE char *arena,
                              uint point) {
    bool saves = pause->turns != 0;
    if (saves && pause->turns < grid->patience) {
        pause->turns++;
        return COCL_GOES_ON;
    }
    pause->turns = 1;
    bool has_record = block < grid->record_count;
    if (saves && !has_record) return COCL_GOES_ON;
    uint shared_bytes = (grid->shared_bytes + 15) / 16 * 16;
    uint item_bytes = sizeof *pause + sizeof *lanes + saved_bytes;
    if (shared_bytes + COCL_WORK_ITEMS * item_bytes > grid->record_bytes) return COCL_GOES_ON;
    // Mesa 22.3 loses the index in `(global uint *)(grid + 1) + block`.
    global uint *stage = (global uint *)((global char *)grid + sizeof *grid + 4 * block);
    if (saves) {
        pause->arena = (size_t)arena;
        pause->saved = (size_t)saved;
        pause->point = point;
        if (COCL_FIRST_WARP == 0) {
            *stage = COCL_STAGE_PAUSED;
            atomic_inc(&grid->unfinished);
        }
    } else {
        uint was = COCL_FIRST_WARP == 0 ? cocl_take_stage(grid, stage, has_record) : 0;
        was = cocl_lanes_total(scratch, was);
        if (was != COCL_STAGE_PAUSED) return was == COCL_STAGE_NEW ? COCL_GOES_ON : COCL_LEAVES;
    }
    global char *record = (global char *)grid + grid->records_offset + block * grid->record_bytes;
    cocl_move_shared(record, arena, has_arena ? grid->shared_bytes : 0, saves);
    global uint *own = (global uint *)(record + shared_bytes + COCL_FIRST_WARP * item_bytes);
    own = cocl_move_state(own, pause, sizeof *pause, saves);
    own = cocl_move_state(own, lanes, sizeof *lanes, saves);
    cocl_move_state(own, saved, saved_bytes, saves);
    cocl_lanes_barrier();
    return saves ? COCL_LEAVES : COCL_RESUMES;
}
#define cocl_next_turn(has_arena, arena, point)                                                    \
    (cocl_pauses ? cocl_turn_in((global cocl_paused_grid *)(cocl_pauses + cocl_pauses_offset),     \
                                cocl_block.x + cocl_grid.x * (cocl_block.y +                       \
                                                              (size_t)cocl_grid.y * cocl_block.z), \
                                (local uint *)cocl_scratch, &cocl_paused, cocl_lanes, cocl_saved,  \
                                sizeof *cocl_saved, has_arena, arena, point)                       \
                 : COCL_GOES_ON)

// Makes a saved register point into `base` as it did into the place that was at `old`.
#define COCL_REBASE(name, base, old)                                                               \
    for (int i = 0; i < COCL_ROLLED(COCL_LANES); i++)                                              \
    cocl_saved->name[i] = (base) + (ptrdiff_t)((size_t)cocl_saved->name[i] - (size_t)(old))
