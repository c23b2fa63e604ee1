import { CardType } from "@pb/deck";
import { DuelPhase, type DuelView } from "@pb/duel";
import type { View } from "@pb/game";
import { type Move, moveOf } from "../games/duel/offers";
import { t } from "../language";
import type { Course } from "./course";

const when = (holds: (table: DuelView, moves: Move[]) => unknown) => (view: View) => {
  const moves = view.decision?.legalActions.flatMap(({ action }) => moveOf(action) ?? []) ?? [];
  return view.table.case === "duel" && Boolean(holds(view.table.value, moves));
};

const during = (wanted: DuelPhase) => when(({ phase }, moves) => phase === wanted && moves.length > 1);

const mayPlay = (type: CardType) =>
  when(({ sides: [own] }, moves) =>
    own?.hand.some(
      ({ cardId, cardType }) =>
        cardType === type && moves.some((move) => move.case === "play" && move.value.cardId === cardId),
    ),
  );

const mayAttack = when((_, moves) => moves.some((move) => move.case === "attack"));

export const duelCourse: Course = {
  seed: 8n,
  bots: ["random"],
  decks: ["starter-fire", "starter-nature"],
  lessons: {
    goal: {
      text: () =>
        t(
          "Your attacks put cards into your opponent’s X zone. Six there, and you win. To begin, follow the star ★.",
          "攻撃で相手のXゾーンにカードを送り、6枚にすれば勝ちです。まずは★のとおりに進めましょう。",
        ),
    },
    energy: {
      fits: during(DuelPhase.MAIN),
      text: () =>
        t(
          "Your S zone is your energy. A card’s cost is at its top left: you pay by spinning (turning) S cards.",
          "Sゾーンのカードがエナジーです。カード左上のコストを、Sゾーンのカードをスピン（横向きに）して払います。",
        ),
    },
    tactics: {
      fits: mayPlay(CardType.TACTICS),
      text: () =>
        t(
          "A tactics card works once, then stays in your S zone as energy. That is worth it even if its effect finds no target.",
          "タクティクスは効果のあとSゾーンに残り、エナジーになります。効果が空振りでも出す価値があります。",
        ),
    },
    summon: {
      fits: mayPlay(CardType.FIGHTER),
      text: () =>
        t(
          "Tap a glowing fighter in your hand and summon it. It goes to your F zone, where fighters fight.",
          "手札の光っているファイターをタップして召喚しましょう。戦いの場であるFゾーンに出ます。",
        ),
    },
    sick: {
      fits: when(({ phase, sides: [own] }) => phase === DuelPhase.MAIN && own?.fZone.some(({ sick }) => sick)),
      text: () =>
        t(
          "A new fighter is “sick”: it can attack from your next turn, when your spun cards are ready again too.",
          "出たばかりのファイターは「召喚酔い」で、攻撃は次の番から。スピンしたカードも次の番に戻ります。",
        ),
    },
    retreat: {
      fits: during(DuelPhase.RETREAT),
      text: () =>
        t(
          "Each turn, one fighter may retreat to your S zone. It fights no more, but pays for bigger cards.",
          "毎ターン、ファイター1体をSゾーンに撤退できます。戦えなくなる代わりに、エナジーが増えます。",
        ),
    },
    attack: {
      fits: mayAttack,
      text: () =>
        t(
          "Attack! Tap a glowing fighter, then a card of their S zone. Each hit puts a card into their X zone.",
          "攻撃です！光っているファイター、相手のSゾーンのカードの順にタップ。通れば相手のXゾーンが1枚増えます。",
        ),
    },
    battle: {
      fits: when(({ phase, sides: [own] }) => phase === DuelPhase.MAIN && own?.fZone.some(({ spun }) => spun)),
      text: () =>
        t(
          "A fighter that attacks is spun, and spun fighters can be attacked. In a battle, the lower power is destroyed.",
          "攻撃したファイターはスピンし、攻撃される側になります。バトルではパワーの低い方が破壊されます。",
        ),
    },
    guard: {
      fits: when(({ turn, sides }) => turn > 6 || sides.some(({ fZone }) => fZone.some(({ guard }) => guard))),
      text: () =>
        t(
          "A fighter with a shield can guard: it spins, and takes an attack in the target’s place.",
          "盾のあるファイターはガードできます。スピンして、攻撃を代わりに受けます。",
        ),
    },
    destroyed: {
      fits: during(DuelPhase.DESTROYED),
      text: () =>
        t(
          "A fighter that lost a battle need not be wasted: it may retreat to your S zone as energy.",
          "バトルに負けたファイターも、Sゾーンに撤退すればエナジーになります。",
        ),
    },
    xSkill: {
      fits: during(DuelPhase.X_SKILL),
      text: () =>
        t(
          "Damage is also fuel: turning X cards face up pays for the X-skill of your first energy.",
          "ダメージは武器にもなります。Xゾーンのカードを表にして、ファーストエナジーのXスキルを使えます。",
        ),
    },
    limit: {
      fits: when(({ turn, sides: [own] }) => turn > 4 && (own?.sTotal ?? 0) >= 6),
      text: () =>
        t(
          "Your S zone holds 10 energy at most. A tactics card that takes it past 10 costs you a damage.",
          "Sゾーンのエナジーは10まで。タクティクスで10を超えると、自分が1ダメージを受けます。",
        ),
    },
  },
};
