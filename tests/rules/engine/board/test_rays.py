"""The sweep, against a caster that tries every wall on every line."""

from itertools import pairwise, product
from math import dist

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.board.rays import lit_by, view_from
from rules.engine.state.barriers import Barriers
from rules.engine.state.fog import Fog
from rules.engine.state.terrain import Door, Light, Terrain
from rules.engine.values.geometry import between, crosses, nearest_point

SIDE = 6
CELLS = between((0, 0), (SIDE - 1, SIDE - 1))

halves = st.integers(0, 2 * SIDE).map(lambda half: half / 2)
points = st.tuples(halves, halves)
chains = st.lists(st.lists(points, min_size=2, max_size=3, unique=True), max_size=4)
plans = chains.map(lambda chains: [line for chain in chains for line in pairwise(chain)])
eyes = st.tuples(*[st.integers(1, 2 * SIDE - 1).map(lambda half: half / 2)] * 2)


def cells_in(mask, side=SIDE):
    return set(filter(Fog.everywhere(side, side).lifted(mask).shows, between((0, 0), (side - 1, side - 1))))


def is_clear(line, walls):
    return not any(crosses(line, wall) for wall in walls)


def entry(eye, way, cell):
    """A point just inside a cell, where a ray enters it."""
    enters, leaves = 0, 1e9
    for start, step, low in zip(eye, way, cell, strict=True):
        near, far = sorted(((low - start) / step, (low + 1 - start) / step))
        enters, leaves = max(enters, near), min(leaves, far)
    share = enters + (leaves - enters) * 1e-4
    return (eye[0] + way[0] * share, eye[1] + way[1] * share) if enters < leaves else None


def cast(eye, walls):
    """What is seen can change only at a wall's end or a cell's corner, so rays pass on both sides of each."""
    marks = {*product(range(SIDE + 1), repeat=2), *(end for wall in walls for end in wall)} - {eye}
    ways = [(x - eye[0], y - eye[1]) for x, y in marks]
    rays = [(dx - dy * turn, dy + dx * turn) for dx, dy in ways for turn in (1e-4, -1e-4)]
    return {
        cell
        for cell in CELLS
        if any((point := entry(eye, ray, cell)) and is_clear((eye, point), walls) for ray in rays)
    }


def off(point, walls):
    return all(dist(point, nearest_point(wall, point)) > 1e-6 for wall in walls)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(plans, eyes)
def test_the_cells_in_sight_are_those_that_some_ray_enters(walls, eye):
    if off(eye, walls):
        assert cells_in(view_from(Barriers(Terrain("", SIDE, SIDE, walls)), eye).cells) == cast(eye, walls)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(plans, points, halves)
def test_the_lit_cells_are_those_whose_centre_a_ray_reaches(walls, at, reach):
    centres = {(x, y): (x + 0.5, y + 0.5) for x, y in CELLS}
    # A line that grazes a wall's end, or ends on a wall, is a matter of convention.
    plain = {
        cell
        for cell, centre in centres.items()
        if off(centre, walls) and all(off(end, [(at, centre)]) for wall in walls for end in wall)
    }
    if off(at, walls):
        lit = cells_in(lit_by(Barriers(Terrain("", SIDE, SIDE, walls)), Light(at, reach)))
        expected = {
            cell
            for cell in plain
            if dist(at, centres[cell]) <= reach and is_clear((at, centres[cell]), walls)
        }
        assert lit & plain == expected


def test_no_line_slips_through_the_crack_that_rounding_leaves_beside_a_door():
    walls = [((3, 0), (3, 1.498)), ((3, 2.502), (3, 6))]
    barriers = Barriers(Terrain("", SIDE, SIDE, walls, [Door(((3, 1.502), (3, 2.498)))]))
    assert cells_in(view_from(barriers, (2.5, 1.5)).cells) == set(between((0, 0), (2, 5)))


def test_no_light_slips_through_the_joint_of_two_walls():
    barriers = Barriers(Terrain("", SIDE, SIDE, [((3, 0), (3, 2.5)), ((3, 2.5), (3, 6))]))
    assert cells_in(lit_by(barriers, Light((0.5, 2.5), 9))) == set(between((0, 0), (2, 5)))


def test_whoever_stands_on_a_slanted_wall_sees_the_side_that_they_walk_on():
    barriers = Barriers(Terrain("", SIDE, SIDE, [((0, 0), (6, 6))]))
    assert cells_in(view_from(barriers, (2.5, 2.5)).cells) == set(barriers.room((2, 2)))
