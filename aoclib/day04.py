"""Day 4: find a word in a grid of letters.

The functions and their order of work follow the C++ post at
https://giridhartalla.medium.com/ceres-search-advent-of-code-2024-day-4-827469ed91be
"""

from aoclib.common.files import read_text
from aoclib.common.require import require_letters
from aoclib.grid import LETTERS, Cell, FilePath, GridError, capitals, tidy

Grid = list[str]
Match = tuple[int, int, int, int]

DIRECTIONS = {
    (0, 1): "right",
    (0, -1): "left",
    (1, 0): "down",
    (-1, 0): "up",
    (1, 1): "down-right",
    (-1, -1): "up-left",
    (1, -1): "down-left",
    (-1, 1): "up-right",
}


def parse(text: str, source: str = "") -> Grid:
    """One string of capitals for each row. `source` names the input in errors."""
    return tidy(text, LETTERS, source).splitlines()


def load(path: FilePath) -> Grid:
    """C++: loadData. The grid in a file."""
    return parse(read_text(path), str(path))


def check_direction(
    grid: Grid, row: int, col: int, d_row: int, d_col: int, word: str = "XMAS"
) -> bool:
    """C++: checkDirection. Does `word` start here and run that way?"""
    end_row = row + (len(word) - 1) * d_row
    end_col = col + (len(word) - 1) * d_col
    if not 0 <= end_row < len(grid):
        return False
    if not 0 <= end_col < len(grid[0]):
        return False
    for k in range(len(word)):
        letter = grid[row + k * d_row][col + k * d_col]
        if letter != word[k]:
            return False
    return True


def directions_for(word: str) -> list[Cell]:
    """The directions to try, so that no set of cells is counted twice."""
    if not word:
        raise GridError("the word to search for is empty")
    directions = list(DIRECTIONS)
    if len(word) == 1:
        return directions[:1]
    # A palindrome reads the same both ways, and opposite directions are listed in pairs.
    return directions[::2] if word == word[::-1] else directions


def find_words(grid: Grid, word: str = "XMAS") -> list[Match]:
    """Every (row, col, d_row, d_col) from which `word` can be read."""
    require_letters(grid)
    word = capitals(word.strip())
    return try_every_ray(grid, word, directions_for(word))


def try_every_ray(grid: Grid, word: str, directions: list[Cell]) -> list[Match]:
    """C++: main, for part 1. Try each direction from each cell."""
    matches = []
    for row in range(len(grid)):
        for col in range(len(grid[row])):
            for d_row, d_col in directions:
                if check_direction(grid, row, col, d_row, d_col, word):
                    matches.append((row, col, d_row, d_col))
    return matches


def check_mas(grid: Grid, row: int, col: int) -> bool:
    """C++: checkMas. Does each diagonal run between an M and an S?"""
    if not 0 < row < len(grid) - 1:
        return False
    if not 0 < col < len(grid[0]) - 1:
        return False
    above, below = grid[row - 1], grid[row + 1]
    down_right = above[col - 1] + below[col + 1]
    down_left = above[col + 1] + below[col - 1]
    if down_right == "MS" and down_left == "MS":
        return True  # Ms at the top
    if down_right == "SM" and down_left == "SM":
        return True  # Ms at the bottom
    if down_right == "SM" and down_left == "MS":
        return True  # Ms on the right
    if down_right == "MS" and down_left == "SM":
        return True  # Ms on the left
    return False


def find_crosses(grid: Grid) -> list[Cell]:
    """The middle of every cross."""
    require_letters(grid)
    return try_every_a(grid)


def try_every_a(grid: Grid) -> list[Cell]:
    """C++: main, for part 2. Try each A as the middle of a cross."""
    centres = []
    for row in range(len(grid)):
        for col in range(len(grid[row])):
            if grid[row][col] == "A" and check_mas(grid, row, col):
                centres.append((row, col))
    return centres


def part1(grid: Grid) -> int:
    """How many times XMAS appears."""
    return len(find_words(grid))


def part2(grid: Grid) -> int:
    """How many crosses there are."""
    return len(find_crosses(grid))
