import { Component, type ComponentChildren, createRef } from "preact";
import { pace } from "./pacer";

type Places = Map<string, { x: number; y: number }>;

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** Layout offsets, unlike client rectangles, are not disturbed by scrolling or by a flight under way. */
function centre(element: HTMLElement) {
  const point = { x: element.offsetWidth / 2, y: element.offsetHeight / 2 };
  for (let at: Element | null = element; at instanceof HTMLElement; at = at.offsetParent) {
    point.x += at.offsetLeft;
    point.y += at.offsetTop;
  }
  return point;
}

interface Props {
  /** Cards fly when this changes. */
  position: unknown;
  children: ComponentChildren;
}

/** Flies each element from where its `data-place` last was, or if it is new, from the place named by `data-from`. */
export class Motion extends Component<Props> {
  private readonly root = createRef<HTMLDivElement>();

  private elements(): HTMLElement[] {
    return [...(this.root.current?.querySelectorAll<HTMLElement>("[data-place]") ?? [])];
  }

  private places(): Places {
    return new Map(this.elements().map((element) => [element.dataset.place ?? "", centre(element)]));
  }

  getSnapshotBeforeUpdate({ position }: Props): Places | undefined {
    if (position !== this.props.position && pace.peek() > 0 && !reducedMotion.matches) return this.places();
  }

  componentDidUpdate(_props: Props, _state: unknown, before: Places | undefined) {
    if (!before) return;
    const now = this.places();
    let dealt = 0;
    for (const element of this.elements()) {
      const { place = "", from } = element.dataset;
      if (from === undefined) continue;
      const [start, end] = [before.get(place) ?? before.get(from) ?? now.get(from), now.get(place)];
      if (!start || !end || Math.hypot(start.x - end.x, start.y - end.y) < 2) continue;
      const isNew = !before.has(place);
      element.animate(
        {
          translate: [`${start.x - end.x}px ${start.y - end.y}px`, "0 0"],
          opacity: [isNew ? 0.2 : 1, 1],
          zIndex: [5, 5],
        },
        {
          duration: 420,
          delay: isNew ? Math.min(40 * dealt++, 400) : 0,
          easing: "cubic-bezier(.2,.8,.2,1)",
          fill: "backwards",
        },
      );
    }
  }

  render() {
    return (
      <div class="play-area" ref={this.root}>
        {this.props.children}
      </div>
    );
  }
}
