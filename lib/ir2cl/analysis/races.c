// Finds places where the lanes of a warp pass data with no synchronisation, by watching a few
// simulations of one warp (simulation.h). For each word it keeps the last write and the reads
// since. Races are ignored where they are more likely an effect of the made-up inputs, or of lanes
// that really come one at a time, as under a lock.
#include "ir2cl/analysis/races.h"

#include "ir2cl/analysis/simulation.h"
#include "ir2cl/analysis/sync.h"

#include <stdlib.h>

enum { CELL_BITS = 12, WORD_BYTES = 4, MOST_BYTES = 32, MOST_DEPTH = 8 };

// Large arguments keep rows and arrays apart, while small ones stand for a count of lanes or name
// one.
#define LARGE .argument = 1 << 16, .spacing = 4160
static const Inputs large[] = {{LARGE},
                               {LARGE, .has_whole_rows = true},
                               {LARGE, .warp = 1, .has_whole_rows = true},
                               {LARGE, .block = 1000, .pointers_alias = true}};
static const Inputs small[] = {{.argument = WARP_LANES}, {.argument = 3}};

typedef struct {
    Value instruction, address;
    LaneSet lanes;
    uint64_t bytes;
    bool is_guessed;
} Touch;

typedef struct {
    uint64_t address, epoch;
    Touch write, read;
} Cell;

typedef struct {
    Observer observer;
    const Flow *flow;
    Inputs inputs;
    Cell *cells; // a later word may evict an earlier
    uint64_t epoch;
    Touch unfenced,
        fenced;   // the last write by several lanes, and the last that a fence has ordered
    Map partners; // instruction -> the last one that it was checked against
    Races races;
} Detector;

bool is_polling_for(const Flow *flow, Value access, Value address, Value write) {
    const FlowNode *loop = node_holding(flow, access)->loop;
    return loop && !is_in_loop(node_holding(flow, write), loop) &&
           !changes_in(flow, address, loop, MOST_DEPTH);
}

static bool is_update(Value instruction) {
    return LLVMIsAAtomicRMWInst(instruction) || LLVMIsAAtomicCmpXchgInst(instruction);
}

static bool may_lock(Value instruction) {
    return LLVMIsAAtomicCmpXchgInst(instruction) ||
           (LLVMIsAAtomicRMWInst(instruction) &&
            LLVMGetAtomicRMWBinOp(instruction) == LLVMAtomicRMWBinOpXchg);
}

// Whether several lanes store to one place, which really only one of them is likely to do.
static bool is_crowded(const Touch *write) {
    return write->lanes & (write->lanes - 1) && !is_update(write->instruction);
}

static bool is_by_another(const Touch *earlier, const Touch *later) {
    return earlier->lanes && (earlier->lanes != later->lanes || later->lanes & (later->lanes - 1));
}

static bool comes_before(const Flow *flow, Value a, Value b) {
    if (node_holding(flow, a) != node_holding(flow, b))
        return dominates(node_holding(flow, a), node_holding(flow, b));
    while (a && a != b) a = LLVMGetNextInstruction(a);
    return a != NULL;
}

static bool reads_from(const Detector *detector, const Touch *write, const Touch *read,
                       bool is_shared) {
    if (!is_by_another(write, read)) return false;
    if (detector->inputs.pointers_alias &&
        (read->is_guessed || read->bytes != write->bytes || is_update(write->instruction)))
        return false;
    if (write->is_guessed && (read->is_guessed || !is_shared)) return false;
    const FlowNode *from = node_holding(detector->flow, write->instruction),
                   *to = node_holding(detector->flow, read->instruction);
    // A look before an atomic, as in a retry loop, may see an old value.
    if (is_update(write->instruction) &&
        comes_before(detector->flow, read->instruction, write->instruction))
        return false;
    if (is_crowded(write) && (from->order > to->order || dominates(from, to))) return false;
    return is_plain_access(read->instruction) ||
           !is_polling_for(detector->flow, read->instruction, read->address, write->instruction);
}

static bool overwrites(const Touch *earlier, const Touch *write) {
    if (!is_by_another(earlier, write) || earlier->is_guessed || write->is_guessed ||
        is_crowded(write))
        return false;
    if (!is_update(write->instruction)) return true;
    // Atomics are there to race. Their order shows only if one of them gives a result.
    return !is_update(earlier->instruction)
               ? earlier->lanes != write->lanes
               : earlier->instruction != write->instruction &&
                     LLVMGetFirstUse(write->instruction) && !may_lock(earlier->instruction);
}

// Whether the walk from an instruction to its block's end meets `wanted`, or is stopped.
typedef enum { PASSES, FINDS, STOPS } Walk;
static Walk walk(Value from, Value wanted) {
    for (Value at = from; at; at = LLVMGetNextInstruction(at)) {
        if (at == wanted) return FINDS;
        if (is_ordering_point(at)) return STOPS;
    }
    return PASSES;
}

// The simulation runs both sides of a branch, though no thread does.
static bool leads_to(const Flow *flow, Value a, Value b) {
    Map seen = {0};
    Values work = {0};
    PUSH(work, a);
    EACH(start, work) {
        Walk outcome = walk(start, b);
        if (outcome == FINDS) return true;
        if (outcome == STOPS) continue;
        EACH(next, node_holding(flow, start)->successors) {
            if (!map_get(&seen, next)) PUSH(work, LLVMGetFirstInstruction(next->block));
            map_put(&seen, next, next);
        }
    }
    return false;
}

static void add_race(Detector *detector, const Touch *a, const Touch *b, bool is_signal) {
    if (map_get(&detector->partners, b->instruction) == a->instruction) return;
    map_put(&detector->partners, b->instruction, a->instruction);
    if (leads_to(detector->flow, a->instruction, b->instruction))
        PUSH(detector->races,
             (Race){{a->instruction, b->instruction}, {a->address, b->address}, is_signal});
}

static void report(Detector *detector, const Touch *a, const Touch *b) {
    add_race(detector, a, b, false);
}

// As in `data[lane] = x; __threadfence(); if (lane == 0) *flag = 1;`.
static void look_for_signal(Detector *detector, const SimulatedAccess *access) {
    Touch write = {
        .instruction = access->instruction, .address = access->address, .lanes = access->lanes};
    bool is_ordered = address_of(write.instruction) && !is_plain_access(write.instruction);
    if (write.lanes & (write.lanes - 1)) {
        if (is_update(write.instruction)) return;
        *(is_ordered ? &detector->fenced : &detector->unfenced) = write;
    } else if (is_ordered && detector->fenced.lanes) {
        add_race(detector, &detector->fenced, &write, true);
        detector->fenced.lanes = 0;
    }
}

static void touch_word(Detector *detector, uint64_t address, Touch touch, bool writes,
                       bool is_shared) {
    Cell *cell = &detector->cells[address * 0x9e3779b97f4a7c15U >> (64 - CELL_BITS)];
    if (cell->address != address || cell->epoch != detector->epoch)
        *cell = (Cell){.address = address, .epoch = detector->epoch};
    if (!writes) {
        if (reads_from(detector, &cell->write, &touch, is_shared))
            report(detector, &cell->write, &touch);
        // A lane's reading of its own element must not hide a neighbour's.
        if (cell->read.lanes && (touch.is_guessed || !cell->read.is_guessed)) {
            if (touch.is_guessed) return;
            touch.lanes |= cell->read.lanes;
        }
        cell->read = touch;
        return;
    }
    // Most kernels would overwrite their inputs if given one array twice, or sizes that disagree.
    bool is_telling =
        !detector->inputs.pointers_alias && (is_shared || detector->inputs.argument > WARP_LANES);
    if (is_telling && !may_lock(touch.instruction)) {
        if (overwrites(&cell->read, &touch)) report(detector, &cell->read, &touch);
        if (!is_crowded(&cell->write) && overwrites(&cell->write, &touch))
            report(detector, &cell->write, &touch);
    }
    cell->write = touch;
    cell->read = (Touch){0};
}

// Lanes that share an address are taken together.
static void touch_all(Observer *observer, const SimulatedAccess *access, bool writes) {
    const SimulationSample *addresses = access->addresses;
    for (LaneSet left = access->lanes, group; left; left &= ~group) {
        unsigned first = (unsigned)__builtin_ctz(left);
        group = 0;
        for (unsigned lane = first; lane < WARP_LANES; lane++)
            group |= (LaneSet)(addresses->of[lane] == addresses->of[first]) << lane;
        group &= left;
        Touch touch = {access->instruction, access->address, group, access->bytes,
                       addresses->guessed & group};
        for (uint64_t offset = 0; offset < access->bytes && offset < MOST_BYTES;
             offset += WORD_BYTES)
            touch_word((Detector *)observer, addresses->of[first] + offset, touch, writes,
                       access->is_shared);
    }
}

static void on_read(Observer *observer, const SimulatedAccess *access) {
    touch_all(observer, access, false);
}
static void on_write(Observer *observer, const SimulatedAccess *access) {
    touch_all(observer, access, true);
    look_for_signal((Detector *)observer, access);
}

static void on_fence(Observer *observer) {
    Detector *detector = (Detector *)observer;
    if (detector->unfenced.lanes) detector->fenced = detector->unfenced;
    detector->unfenced.lanes = 0;
}

static void on_synchronise(Observer *observer) {
    Detector *detector = (Detector *)observer;
    detector->epoch++;
    detector->unfenced.lanes = detector->fenced.lanes = 0;
}

static bool simulate(Detector *detector, Inputs inputs) {
    on_synchronise(&detector->observer);
    detector->inputs = inputs;
    return simulate_warp(detector->flow, inputs, &detector->observer);
}

Races find_races(const Flow *flow) {
    Detector detector = {
        {on_read, on_write, on_fence, on_synchronise}, flow, .cells = NEW(Cell, 1 << CELL_BITS)};
    bool uses_arguments = false;
    for (size_t i = 0; i < COUNT_OF(large); i++) uses_arguments |= simulate(&detector, large[i]);
    for (size_t i = 0; uses_arguments && i < COUNT_OF(small); i++) simulate(&detector, small[i]);
    free(detector.cells);
    return detector.races;
}
