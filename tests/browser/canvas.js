// Notes what is written on each canvas, in page pixels, so that tests can read it back.
{
  const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.clearRect = function (...area) {
    this.canvas.written = [];
    clearRect.apply(this, area);
  };
  CanvasRenderingContext2D.prototype.fillText = function (text, left, baseline) {
    const size = parseFloat(/[\d.]+px/.exec(this.font));
    const { x, y } = this.getTransform().transformPoint({ x: left, y: baseline - 0.35 * size });
    const width = this.measureText(text).width;
    const isBold = this.font.startsWith("600");
    this.canvas.written?.push({ text: String(text), size, width, isBold, x: x / devicePixelRatio, y: y / devicePixelRatio });
    fillText.call(this, text, left, baseline);
  };
}
