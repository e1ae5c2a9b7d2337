"""The notebooks in a real JupyterLab."""

import re
import urllib.error
import urllib.request

import nbformat
import pytest
from playwright.sync_api import expect

from tests.browser.lab import (
    MEASURE,
    SET_UP,
    WIDTHS,
    click_cell,
    colour_at,
    drag,
    player_in,
    press,
    run_cell,
)
from tests.support import cases


def upload(page, name, data):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload", exact=True).click()
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": data})


def test_the_server_opens_on_the_start_page_and_wants_its_token(lab, page):
    page.goto(f"{lab.printed}&reset")
    expect(page.get_by_role("tabpanel", name="00_start.ipynb").locator("h1")).to_be_visible()
    expect(page.locator(".jp-DirListing-itemText", has_text="data")).to_be_visible()
    with pytest.raises(urllib.error.HTTPError, match="403"):
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
            f"{lab.address}/api/contents"
        )


def test_the_day04_lesson(lab, page):
    lab.run(page, "01_day04_word_search.ipynb")
    expect(page.locator(".aoc-screen")).to_have_count(9)
    words = page.locator(".aoc-screen").first
    expect(words).to_contain_text("How many times can you find XMAS?")
    menu = page.get_by_label("Direction", exact=True).first
    for label, count in ("up", "1 time going up"), ("all", "5 times."):
        menu.select_option(label=label)
        expect(words).to_contain_text(f"XMAS appears {count}")
        expect(menu).to_have_value(label)
    expect(page.get_by_label("Direction", exact=True).last).to_have_value("all")
    words.get_by_role("slider").fill("3")
    expect(words).to_contain_text("Match 2 of 5 starts at (0, 0) and runs down.")
    click_cell(words, 0, 3)
    expect(words).to_contain_text("XMAS appears 2 times through (0, 3)")
    page.get_by_label("Word", exact=True).first.fill("sam")
    expect(words).to_contain_text("Where is SAM?")

    expect(page.get_by_text("Part 1: 2534. Part 2: 1988.")).to_be_visible()
    case = next(case for case in cases("files") if case["encoding"] == "utf-16")
    upload(page, "mine.txt", case["text"].encode("utf-16"))
    expect(page.get_by_text("mine.txt (5x13). Part 1: 8. Part 2: 1.")).to_be_visible()
    expect(page.locator(".aoc-screen").last).to_contain_text("XMAS appears 8 times")
    upload(page, "huge.txt", b"X" * 11_000_000)
    expect(page.get_by_text("huge.txt: uploads take up to 10 MB")).to_be_visible()
    upload(page, "empty.txt", b"")
    expect(page.get_by_text("empty.txt: there is no grid in it")).to_be_visible()
    upload(page, "cut.txt", b"XMAS\nXMAS\nXM")
    expect(page.get_by_text("cut.txt, line 3: the last row is shorter")).to_be_visible()
    expect(page.get_by_text("Part 1: 8")).to_have_count(0)
    for text, words in ("XMAS\nX", "a.txt, line 2"), ("XMAS", "a.txt (1x4). Part 1: 1."):
        (lab.folder / "data/a.txt").write_text(text)
        page.get_by_label("Path", exact=True).fill("data/a.txt")
        press(page, "Enter")
        expect(page.get_by_text(words)).to_be_visible()


def test_the_day10_lesson(lab, page):
    lab.run(page, "03_day10_trails.ipynb")
    expect(page.locator(".aoc-screen")).to_have_count(6)
    rings, bfs = player_in(page, "Ring by ring"), page.locator(".aoc-screen").nth(2)
    rings.press("End")
    expect(rings).to_contain_text("Ring 9 holds 3 places.")
    bfs.get_by_role("slider").fill("9")
    size = bfs.bounding_box()["height"]
    page.keyboard.press("PageDown")
    expect(bfs).to_contain_text("(4, 2) again, by another trail")
    expect(bfs.locator(".aoc-source mark")).to_contain_text("queue.append(neighbor)")
    assert bfs.bounding_box()["height"] == size < 620
    bfs.get_by_label("Speed").select_option("60")
    bfs.get_by_label("Play", exact=True).click()
    expect(bfs).to_contain_text("arrived at a summit 5 times")

    waves = page.locator(".aoc-screen").last
    waves.get_by_role("slider").fill("9")
    expect(waves).to_contain_text("Height 9: 1,655 trails")


def test_a_learner_sees_their_own_neighbours_searched_and_their_own_bug(lab, page):
    lab.open(page, "06_search_anything.ipynb")
    task = next(n for n, (_, text) in enumerate(lab.sources(page)) if text.startswith("def knight"))
    cell = f"jupyterapp.shell.currentWidget.content.widgets[{task}].model.sharedModel"
    loop = "found = [(row + a, col + b) for a, b in jumps if row + a < 8 and 0 <= col + b < 8]"
    page.evaluate(f"loop => {cell}.source = {cell}.source.replace('...', loop)", loop)
    lab.run_all(page)
    expect(page.get_by_text("It should not hold (-1, ")).to_be_attached()
    expect(player_in(page, "by knight_moves")).to_contain_text("which is off this 8x8 grid")
    ladder = player_in(page, "to 'warm'")
    ladder.press("End")
    expect(ladder).to_contain_text("The path is 4 moves long.")
    hunt = player_in(page, "minutes_by_search")
    for col, verdict in (
        (1, "Both say 7"),
        (3, "The right answer is 7, but minutes_by_search says 8"),
    ):
        click_cell(hunt, 0, col)
        expect(hunt).to_contain_text(verdict)


def test_python_and_the_screen_agree_on_the_step(lab, page):
    lab.run_cells(page, SET_UP, "p = show.bfs(heights)\np", "p.step = 4")
    player = player_in(page, "Breadth-first")
    expect(player).to_contain_text("step 4 / 14")
    player.press("End")
    expect(player).to_contain_text("step 14 / 14")
    page.get_by_label("memory", exact=True).uncheck()
    expect(player).to_contain_text("step 0 / 21")
    click_cell(player, 4, 3)
    expect(player).to_contain_text("from (4, 3), memory off")


def test_a_search_of_4000_steps_plays(lab, page):
    lab.run_cells(page, SET_UP, 'show.bfs(day10.load("../data/day10-diamond.txt"), memory=False)')
    player = player_in(page, "memory off")
    player.get_by_role("slider").fill("2009")
    expect(player.locator(".aoc-counters")).to_contain_text("waiting 2,044")
    player.press("End")
    expect(player).to_contain_text("its rating is 2,044")


def test_a_failed_check_offers_a_replay_of_the_bug(lab, page):
    solver = """def solve(grid):
    count = 0
    for row in range(1, len(grid) - 1):
        for col in range(len(grid[0]) - 1):
            if grid[row][col] == "A":
                one = {grid[row - 1][col - 1], grid[row + 1][col + 1]}
                two = {grid[row - 1][col + 1], grid[row + 1][col - 1]}
                count += one == two == {"M", "S"}
    return count
check("day04-part2", solve)"""
    lab.run_cells(page, SET_UP, solver)
    expect(page.get_by_text("the search wraps round the edge of the grid.")).to_be_visible()
    expect(page.get_by_text("a small change to this line makes every answer right")).to_be_visible()
    expect(page.get_by_alt_text("The grid")).to_be_visible()
    page.get_by_role("button", name="Replay my code").click()
    replay = player_in(page, "Replay of solve")
    expect(replay).to_contain_text("first step that goes differently when line")
    expect(replay.locator("mark")).to_contain_text("for col in range(")
    expect(replay.locator("mark")).to_have_attribute("data-line", "4")
    expect(replay).to_be_focused()
    ticks = replay.locator(".aoc-ticks i")
    expect(ticks.first).to_have_class("aoc-here")
    replay.get_by_role("button", name="Next stop").click()
    expect(replay).to_contain_text("It should give 0. It returns 1.")
    expect(ticks.last).to_have_class("aoc-here")
    press(page, "n")
    expect(ticks.first).to_have_class("aoc-here")


def test_the_kernel_outlives_an_endless_replay_in_a_cell_with_no_source(lab, page):
    endless = "%%time\ndef spin(grid):\n    while True: grid[0][0]\nshow.replay(spin, letters)"
    lab.run_cells(page, SET_UP, endless, "print(6 * 7, 'is alive')")
    player_in(page, "Replay of spin").press("End")
    expect(page.get_by_text("that suggests an endless loop")).to_be_visible()
    expect(page.get_by_text("42 is alive")).to_be_visible()


def test_the_grid_editor(lab, page):
    lab.run(page, "04_day10_practice.ipynb")
    hunt, editor = player_in(page, "all_at_once"), page.locator(".aoc-editor textarea").first
    expect(hunt).to_contain_text("Both say 1.")
    click_cell(hunt, 1, 1)
    expect(hunt).to_contain_text("The right answer is 2, but all_at_once says 1.")
    expect(editor).to_have_value("01234.\n.0..5.\n.9876.")
    editor.fill("")
    editor.press_sequentially("0123456789\n0123456789")
    expect(hunt).to_contain_text("Both say 2.")
    expect(editor).to_have_value("0123456789\n0123456789")


def test_a_player_leaves_jupyters_keys_alone(lab, page):
    lab.run_cells(page, SET_UP, "show.bfs(heights, quiz=True)", "")
    quiz, active = (
        player_in(page, "Breadth"),
        "jupyterapp.shell.currentWidget.content.activeCellIndex",
    )
    quiz.locator(".aoc-title").click()
    press(page, "Escape", "ArrowUp")
    page.wait_for_function(f"{active} === 0")
    quiz.locator(".aoc-title").click()
    press(page, "Control+s")
    page.wait_for_function("!jupyterapp.shell.currentWidget.model.dirty")
    press(page, "Shift+Enter")
    page.wait_for_function(f"{active} === 2")
    expect(page.locator(".jp-InputPrompt").nth(1)).to_have_text("[3]:")
    # The focus has moved on to the next cell, but the quiz is in view.
    expect(quiz).to_contain_text("0 of 0 right")
    cells = lab.sources(page)
    press(page, "3", "Enter")
    expect(quiz).to_contain_text("1 of 1 right")
    assert lab.sources(page) == cells
    page.get_by_label("memory", exact=True).uncheck()
    expect(quiz).to_contain_text("memory off")
    expect(quiz).to_contain_text("1 of 1 right")


def test_typing_at_a_player_does_the_notebook_no_harm(lab, page):
    lab.run_cells(page, SET_UP, "show.words(letters)", "show.bfs(heights)")
    cells = lab.sources(page)
    click_cell(player_in(page, "Where is"), 0, 3)
    page.keyboard.type("xMASdd1")
    page.get_by_label("memory", exact=True).click()
    expect(player_in(page, "Breadth-first")).to_contain_text("memory off")
    press(page, "ArrowRight")
    expect(player_in(page, "Breadth-first")).to_contain_text("step 1 /")
    page.keyboard.type("x ")
    expect(page.get_by_label("memory", exact=True)).to_be_checked()
    page.get_by_label("Word", exact=True).press_sequentially("a")
    expect(player_in(page, "Where is")).to_contain_text("AXMAS")
    assert lab.sources(page) == cells


def test_the_keys_work_in_notebook_7(server, page):
    slides = 'show.slides(show.Slide("One", "a point"), show.Slide("Two", show.waves(heights)))'
    name = server.new_notebook(SET_UP, "show.bfs(heights)", slides)
    page.goto(f"{server.address}/notebooks/notebooks/{name}?token={server.token}")
    server.wait_for_python(page)
    server.run_all(page)
    player, deck = player_in(page, "Breadth-first"), page.locator(".aoc-slides")
    player.locator(".aoc-title").click()
    press(page, "ArrowRight", "ArrowDown", "ArrowRight", "x", "ArrowLeft")
    expect(player).to_contain_text("step 2 /")
    deck.locator("h2").click()
    press(page, "ArrowRight", "ArrowDown")
    expect(deck).to_contain_text("step 1 /")
    assert len(server.sources(page)) == 3
    server.end_kernels(page)


WATCH_STEPS = """position => {
    window.stepsShown = [];
    const note = (changes) => changes.forEach(({ addedNodes: [text] }) => {
        const step = Number(text.data.split(" ")[1]);
        if (step !== stepsShown.at(-1)) stepsShown.push(step);
    });
    new MutationObserver(note).observe(position, { childList: true });
}"""
# A key that arrives just as the player tells Python of its step, as one may on a slow machine.
PRESS_DURING_A_REPORT = """screen => new Promise(done => {
    const press = () => screen.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight" }));
    press();
    setTimeout(() => done(press()), 150);
    for (const began = performance.now(); performance.now() - began < 200; );
})"""


def test_a_slow_machine_shows_every_step_in_order(lab, page):
    lab.run_cells(page, SET_UP, "p = show.bfs(heights)\np", "print('Python has', p.step)")
    player = player_in(page, "Breadth-first")
    player.locator(".aoc-position").evaluate(WATCH_STEPS)
    player.get_by_label("Speed").select_option("5")
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 6})
    try:
        for _ in range(2):
            player.evaluate(PRESS_DURING_A_REPORT)
        player.get_by_label("Play", exact=True).click()
        expect(player).to_contain_text("step 14 / 14")
    finally:
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    assert page.evaluate("stepsShown") == list(range(1, 15))
    page.evaluate("new Promise(done => setTimeout(done, 150))")  # Queued behind the last report.
    run_cell(page, 2)
    expect(page.get_by_text("Python has 14")).to_be_visible()


def test_a_jupyter_without_anywidget_shows_the_still_and_what_to_install(server, page):
    page.route(re.compile("/extensions/(anywidget|aoclib)/"), lambda route: route.abort())
    server.run_cells(
        page, SET_UP, "show.bfs(heights)", 'show.own_input(day04, "../data/day04-small.txt")'
    )
    expect(page.get_by_text("pip install anywidget").filter(visible=True)).to_have_count(2)
    expect(page.get_by_alt_text("Breadth-first from")).to_be_visible()
    expect(page.get_by_text("javascript error").filter(visible=True)).to_have_count(0)
    server.end_kernels(page)


def test_a_maze_follows_a_drag_and_a_stroke_and_is_saved_as_it_is(lab, page):
    name = lab.new_notebook(SET_UP, 'p = show.maze(["S....", ".....", "....G"])\np', "p.grid")
    lab.run(page, name)
    player = player_in(page, "breadth_first")
    drag(player, (0, 0), (1, 1), (2, 0))
    expect(player).to_contain_text("The path is 4 moves long")
    drag(player, (2, 2), (0, 2))
    expect(player).to_contain_text("there is no path")
    run_cell(page, 2)
    expect(page.get_by_text("['..#..', '..#..', 'S.#.G']")).to_be_visible()
    lab.command(page, "docmanager:save")
    [output] = nbformat.read(lab.folder / "notebooks" / name, as_version=4).cells[1].outputs
    assert "there is no path" in output.data["text/html"]


def test_an_upload_is_what_the_saved_notebook_shows(lab, page):
    name = lab.new_notebook(SET_UP, 'show.own_input(day04, "../data/day04-small.txt")')
    lab.run(page, name)
    upload(page, "mine.txt", b"XMASAMX")
    expect(player_in(page, "XMAS appears 2 times")).to_be_visible()
    expect(page.locator(".aoc-renewed")).to_be_attached()
    lab.command(page, "docmanager:save")
    [output] = nbformat.read(lab.folder / "notebooks" / name, as_version=4).cells[1].outputs
    assert "mine.txt" in output.data["text/html"] and "appears 2 times" in output.data["text/html"]


def test_clicks_work_though_the_tab_was_busy_while_the_player_loaded(server, page):
    # As if anywidget's two seconds ran out before any script had loaded.
    page.add_init_script("AbortSignal.timeout = AbortSignal.timeout.bind(AbortSignal, 0)")
    server.run_cells(page, SET_UP, "show.words(letters)")
    click_cell(player_in(page, "Where is"), 0, 3)
    expect(player_in(page, "Where is")).to_contain_text("2 times through (0, 3)")
    server.end_kernels(page)


def test_the_start_pages_slider_comes_into_view(lab, page):
    page.set_viewport_size({"width": 1440, "height": 900})
    lab.open(page, "00_start.ipynb")
    page.locator(".jp-CodeCell .cm-content").click()
    press(page, "Shift+Enter")
    expect(page.get_by_role("slider", name="Step")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("width", WIDTHS)
def test_outputs_fit_a_notebook_of_any_width(lab, page, width):
    page.set_viewport_size({"width": width, "height": 720})
    outputs = [
        "show.bfs(heights, quiz=True)",
        "show.compare(show.bfs(heights), show.dfs(heights))",
        'show.own_input(day04, "../data/day04-full.txt")',
        'check("day10-part1", day10.part2)',
        'hunt("day04-part1", len, "XMAS")',
    ]
    lab.run_cells(page, SET_UP, *outputs)
    expect(page.locator(".aoc-screen")).to_have_count(4)
    if width < 800:
        page.evaluate("jupyterapp.shell.collapseLeft()")
    for theme in "Dark", "Light":
        lab.command(page, "apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(page.locator("body")).to_have_attribute("data-jp-theme-name", f"JupyterLab {theme}")
        assert (max(colour_at(player_in(page, "Bug hunt"), 0.45, 0.5)) < 100) == (theme == "Dark")
        for output in page.locator(".jp-OutputArea-output").all():
            output.scroll_into_view_if_needed()
            page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
            assert output.evaluate(MEASURE.strip().removesuffix(";")) == []
