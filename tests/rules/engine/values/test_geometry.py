import tracemalloc
import zlib
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.board import routes
from rules.engine.state.barriers import Barriers
from rules.engine.state.fog import Fog
from rules.engine.state.terrain import Door, Terrain
from rules.engine.values.geometry import (
    Space,
    between,
    burst,
    clip,
    crosses,
    diagonals,
    middle,
    separated_cells,
)
from rules.engine.values.text import Refusal

DOOR = Door(((4, 2), (4, 3)))
HOUSE = Terrain("house", 8, 6, [((4, 0), (4, 2)), ((4, 3), (4, 6))], [DOOR])

quarters = st.integers(0, 24).map(lambda quarter: quarter / 4)
segments = st.tuples(st.tuples(quarters, quarters), st.tuples(quarters, quarters))


def way(barriers, start, goal, diagonal=2):
    def lets_step(one, other):
        return barriers.terrain.holds(Space(*other)) and barriers.lets_step(one, other)

    return routes.shortest(start, goal, lets_step, diagonal)


def test_large_tokens_are_measured_between_their_nearest_cells():
    assert Space(0, 0, 2).gap(Space(5, 1)) == Space(5, 1).gap(Space(0, 0, 2)) == (4, 0)
    assert Space(0, 0, 2).touches(Space(2, 2))
    assert not Space(0, 0).touches(Space(2, 1))


def test_lines_that_touch_cross_and_lines_that_run_alongside_do_not():
    assert crosses(((0, 0), (2, 2)), ((1, 1), (1, 5)))
    assert not crosses(((0, 0), (2, 0)), ((1, 0), (5, 0)))
    assert not crosses(((0, 0), (2, 0)), ((3, -1), (3, 1)))


def test_a_wall_is_clipped_to_the_map():
    assert clip(((-5, 2), (15, 2)), 10, 10) == ((0, 2), (10, 2))
    assert clip(((10, 0), (10, 4)), 10, 10) == ((10, 0), (10, 4))
    assert clip(((11, 0), (14, 4)), 10, 10) is None
    assert clip(((3, 3), (3, 3)), 10, 10) is None


@settings(max_examples=60, deadline=None)
@given(segments)
def test_a_wall_parts_exactly_the_neighbours_whose_middles_it_lies_between(wall):
    pairs = [((x, y), other) for x, y in between((-1, -1), (6, 6)) for other in ((x + 1, y), (x, y + 1))]
    assert set(separated_cells(wall)) == {pair for pair in pairs if crosses(tuple(map(middle, pair)), wall)}


def test_a_closed_door_stops_a_walk_and_an_open_one_is_walked_through_squarely():
    assert way(Barriers(HOUSE), (3, 0), (4, 0)) is None
    assert way(Barriers(HOUSE, swung=(0,)), (3, 0), (4, 0)) == [
        (3, 0),
        (3, 1),
        (3, 2),
        (4, 2),
        (4, 1),
        (4, 0),
    ]


def test_a_slanted_wall_through_the_middles_of_cells_has_no_gap():
    barriers = Barriers(Terrain("slant", 6, 6, [((0, 0), (3, 3)), ((3, 3), (6, 6))]))
    assert way(barriers, (5, 0), (0, 5)) is None
    assert len([*barriers.room((5, 0)), *barriers.room((0, 5))]) == 36


@pytest.mark.parametrize("diagonal", [2, 2**0.5])
def test_a_walk_over_open_ground_is_as_straight_as_the_grid_allows(diagonal):
    route = way(Barriers(Terrain("field", 250, 250)), (0, 0), (240, 120), diagonal)
    assert (len(route) - 1, diagonals(route)) == (240, 120)
    assert all(abs(x - 2 * y) <= 2 for x, y in route)
    assert all(Space(*one).touches(Space(*other)) for one, other in pairwise(route))


@pytest.mark.parametrize(
    ("attacker", "target", "hidden"),
    [((3, 0), (3, 5), 0), ((0, 2), (7, 2), 0), ((0, 0), (5, 0), 1), ((0, 2), (5, 3), 0.5)],
)
def test_shelter_is_the_share_of_corners_out_of_sight(attacker, target, hidden):
    assert Barriers(HOUSE, swung=(0,)).share_out_of_sight(Space(*attacker), Space(*target)) == hidden


def test_a_wall_across_a_tokens_own_cell_is_no_cover_from_the_same_side():
    barriers = Barriers(Terrain("ledge", 8, 6, [((4.8, 0), (4.8, 6))]))
    assert barriers.share_out_of_sight(Space(0, 2), Space(4, 2)) == 0


def test_a_burst_counts_diagonals_twice():
    assert burst((5, 5), 1) == [(4, 4), (5, 4), (4, 5), (5, 5)]
    assert [len(burst((5, 5), radius)) for radius in (2, 3)] == [12, 24]


def test_fog_shows_only_the_stretches_of_a_wall_beside_clear_cells():
    fog = Fog.everywhere(8, 6).painted(between((0, 1), (3, 2)), fogged=False)
    assert list(fog.showing(((4, 0), (4, 6)))) == [((4, 1), (4, 3))]
    assert list(fog.showing(((0, 1.5), (8, 1.5)))) == [((0, 1.5), (4, 1.5))]
    assert list(fog.showing(((5, 0), (5, 6)))) == []
    assert Fog.unpacked(8, 6, fog.packed) == fog


@pytest.mark.parametrize("packed", [b"mist", zlib.compress(bytes(47)), zlib.compress(bytes(49))])
def test_fog_that_is_damaged_or_of_another_size_is_refused(packed):
    with pytest.raises(Refusal):
        Fog.unpacked(8, 6, packed)


def test_fog_is_never_unpacked_far_past_the_size_of_its_map():
    packed = zlib.compress(bytes(10_000_000))
    tracemalloc.start()
    try:
        with pytest.raises(Refusal):
            Fog.unpacked(8, 6, packed)
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()
