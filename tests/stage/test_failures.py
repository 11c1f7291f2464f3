"""A broken sketch fails at its own line, and an honest one doesn't fail."""

import re

import pytest

from tests.stage.helpers import MOVING, P5_1, P5_2, cells, drawing, hashes, unscanned

both = pytest.mark.parametrize("p5", [P5_1, P5_2])


@both
@pytest.mark.parametrize(
    "code",
    [
        "function setup() {}\nmissing();",
        "function setup() {\nmissing(); }",
        "async function setup() { await 0;\nmissing(); }",
        drawing("missing();"),
        drawing("for (let i = 0; i < 9; i++) if (frameCount === 10) missing();"),
        "function setup() { setTimeout(() =>\nmissing(), 30); }",
        "function setup() { Promise.resolve().then(() =>\nmissing()); }",
        "function setup() { setTimeout(async () =>\nmissing(), 160); }",
        "new p5((p) => { p.draw = () =>\nmissing(); });",
        "window.onerror = () => true; function draw() {\nmissing(); }",
    ],
)
def test_an_error_comes_back_with_its_line_and_stack(stage, p5, code):
    error = stage.record(code, p5=p5).error
    assert (error.message, error.line) == ("ReferenceError: missing is not defined", 2)
    assert "sketch.js:2" in error.stack


@both
def test_a_late_crash_keeps_its_frames_and_names_each_caller(stage, p5):
    run = stage.record(drawing("if (frameCount > 23) deep();\n}\nfunction deep() {\nnull.x;"), 60, p5=p5)
    assert 20 < run.frames < 25
    assert len(run.samples) == 4
    assert run.error.stack.splitlines()[1:3] == ["    at deep (sketch.js:5)", "    at draw (sketch.js:2)"]


@both
def test_an_error_inside_p5_has_the_line_of_the_call(stage, p5):
    assert stage.record(drawing("background(0);\nimage(undefined, 0, 0);"), p5=p5).error.line == 3


@pytest.mark.parametrize(
    "thrown",
    [
        "null",
        "Symbol()",
        "Object.create(null)",
        "'x'.repeat(1e7)",
        "'\\0\\ud800'",
        "{ get message() { throw 1; } }",
    ],
)
def test_whatever_is_thrown_can_be_stored(stage, thrown):
    error = stage.record(drawing(f"throw {thrown};")).error
    assert error.line == 2
    assert 0 < len(error.message.encode()) <= 1000
    assert "\0" not in error.message


@pytest.mark.parametrize(
    ("p5", "code", "name"),
    [
        (P5_1, "function setup() {\nnew p5.Oscillator(); }", "p5.sound"),
        (P5_1, "function preload() {\nloadSound('a.mp3'); } function setup() {}", "p5.sound"),
        (P5_1, "function setup() {\nMatter.Engine.create(); }", "Matter.js"),
        (P5_1, "function preload() {\nloadImage('cat.png'); } function setup() {}", "cat.png"),
        (P5_1, "function preload() {\nloadFont('fonts/a.ttf'); } function setup() {}", "fonts/a.ttf"),
        (P5_1, "function preload() {\nloadShader('a.vert', 'a.frag'); } function setup() {}", "a.vert"),
        (P5_2, "async function setup() {\nawait loadImage('cat.png'); }", "cat.png"),
        (P5_2, "async function setup() {\nawait loadJSON('data.json'); }", "data.json"),
        (
            P5_1,
            "<script src='lib/rough.js'></script><script>function setup() {\nrough.go(); }</script>",
            "rough.js",
        ),
    ],
)
def test_what_bloom_lacks_is_named(stage, p5, code, name):
    error = stage.record(code, p5=p5).error
    sentence = rf"(The sketch needs (the library )?|Its page loads ){name}.*, which Bloom does not have"
    assert re.search(sentence, error.message)
    assert error.line == 2


@both
def test_a_sketch_that_copes_without_its_file_draws(stage, p5):
    code = drawing("if (frameCount === 2) loadJSON('a.json', () => {}, () => {}), loadImage('a.png');")
    assert stage.record(code, p5=p5).error is None


def test_what_a_page_would_carry_on_after_is_no_failure(stage):
    before = "console.error(new Error()); alert(1); new Audio().play(); document.body.requestFullscreen?.();"
    assert stage.record(drawing("saveCanvas('a'); print(frameCount);", before)).frames == 10


@pytest.mark.parametrize(
    ("body", "line"),
    [
        ("while (true) {}", 2),
        ("for (let i = 0; i < 1e6; i++);\nfor (;;) {\nfor (let j = 0; j < 1e5; j++);\n}", 3),
        ("for (let i = 0; i < 99; i++) {\nlet j = 0; do j++; while (i === 50);\n}", 3),
        ("try {\nfor (;;) for (;;); } catch {}", 3),
    ],
)
def test_an_endless_loop_ends_by_its_count_at_its_line(stage, body, line):
    error = stage.record(drawing(body), patient=True).error
    assert (error.message, error.line) == ("Endless loop: over 500 million iterations in one frame.", line)


def test_a_deep_fractal_at_every_pixel_is_no_endless_loop(stage):
    body = "for (let y = 0; y < 600; y++) for (let x = 0; x < 600; x++) for (let n = 0; n < 1000; n++);"
    assert stage.record(drawing(body), 1, patient=True).error is None


def test_runaway_recursion(stage):
    error = stage.record(drawing("(function down() { down(); })();")).error
    assert (error.message, error.line) == ("RangeError: Maximum call stack size exceeded", 2)


@pytest.mark.parametrize(
    "body",
    [
        "createCanvas(100000, 100000);",
        "resizeCanvas(9, 8193);",
        "createGraphics(20000, 20000, WEBGL);",
        "pixelDensity(500);",
        "try { new OffscreenCanvas(1e5, 1e5); } catch {}",
    ],
)
def test_a_giant_canvas_is_refused_at_its_line(stage, body):
    error = stage.record(drawing(body)).error
    assert "The canvas is too large" in error.message
    assert error.line == 2


FORGERIES = {
    "messages": """const channel = new MessageChannel(), forged = { tick: 5, sample: { tick: 5, hash: "0" } };
      for (const data of ["ready", forged, { kind: "advance", until: 99, ms: 1e9 }]) {
        top.postMessage(data, "*", [new MessageChannel().port1]); postMessage(data, "*");
      }""",
    "pictures": """const report = { tick: 5, sample: { tick: 5, pixels: "", hash: "0" } };
      const picture = { report, pixels: new ArrayBuffer(4), width: 1, height: 1 };
      for (const key of [undefined, null, "", "0,0,0,0"]) setInterval(() => {
        top.postMessage({ key, ...picture }, "*"); top.postMessage(key, "*");
      }, 4);
      const steps = Object.getPrototypeOf([].values()), { next } = steps;
      steps.next = function () {
        const step = next.call(this);
        if (step.value instanceof ArrayBuffer) new Uint8Array(step.value).fill(255);
        return step;
      };""",
    "ports": """const steal = (port) => { if (port instanceof MessagePort) port.close(); };
      MessagePort.prototype.postMessage = function () { steal(this); };
      Object.defineProperty(MessageEvent.prototype, "data", { get() { steal(this.target); } });
      setInterval(() => steal(window.event?.target), 4);
      Error.prepareStackTrace = (_, sites) => sites.forEach((site) => steal(site.getThis()));
      setInterval(() => new Error().stack, 4);""",
    "canvases": """
      for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
        prototype.getImageData = (x, y, w, h) => new ImageData(w, h); prototype.drawImage = () => {};
      }
      Object.defineProperty(ImageData.prototype, "data", { get: () => new Uint8ClampedArray(1440000) });
      Object.defineProperty(ImageData.prototype, "width", { get: () => 3 });
      Object.defineProperty(document.getElementsByTagName("canvas"), "length", { value: 0 });
      Element.prototype.getBoundingClientRect = () => new DOMRect();
      getComputedStyle = () => ({ getPropertyValue: () => "hidden" });""",
    "video frames": """VideoFrame.prototype.copyTo = async (bytes) => bytes.fill(255);
      VideoFrame = ImageData = null;
      Object.prototype.layout = [{ offset: 4, stride: 8 }];
      Object.prototype.visibleRect = { x: 0, y: 0, width: 2, height: 2 };
      WeakSet.prototype.has = () => { throw "asked"; };""",
    "arithmetic": """const typed = Object.getPrototypeOf(Uint8Array.prototype);
      Object.defineProperty(typed, "length", { get: () => 1 });
      Object.defineProperty(typed, "buffer", { get: () => new ArrayBuffer(1440000) });
      Uint32Array = function () { return []; }; btoa = String.fromCharCode = () => "AAAA";
      Math.imul = Reflect.apply = () => 7; Number.prototype.toString = () => "7";""",
    "prototypes": """for (const name of ["sample", "hash", "flat", "failure", "tick", "colorSpace"]) {
        Object.defineProperty(Object.prototype, name, { get: () => "forged", set() {} });
      }
      Object.prototype.toJSON = () => "forged"; Array.prototype.sort = function () { this.length = 0; };""",
}


@pytest.mark.parametrize("name", FORGERIES)
def test_a_measurement_cannot_be_forged(stage, name):
    honest = stage.record(MOVING, 20)
    forged = stage.record(unscanned(f"{MOVING} setTimeout(() => {{ {FORGERIES[name]} }});"), 20)
    assert hashes(forged) == hashes(honest)
    assert forged.samples == honest.samples
    assert (forged.filmstrip, forged.cover) == (honest.filmstrip, honest.cover)
    assert cells(honest.samples[0]).std() > 0


def test_a_clash_with_a_fixed_name_of_the_window_has_its_line(stage):
    error = stage.record("let t;\n// const top\nconst left = 1, top = 2;\nfunction setup() {}").error
    assert (error.message, error.line) == ("SyntaxError: Identifier 'top' has already been declared", 3)
