"""The sandbox as the agent's host. It does what the Java host does on a server."""

import copy
import hashlib

from utilityagent.util.geometry import Box, Point, block_of
from utilityagent.world.grid import Grid
from utilityagent.world.host import Capture, Clock, Edit, Entity, Feedback, News, Receipt, RollCall, Scope, VillageHost
from utilityagent_lab.sandbox.clock import advance, ticks_to_dawn
from utilityagent_lab.sandbox.commands import run_command
from utilityagent_lab.sandbox.event_log import EventLog
from utilityagent_lab.sandbox.mob import Mob
from utilityagent_lab.sandbox.serialization import load_block, load_mob, save_block, save_mob, spawn_saved
from utilityagent_lab.sandbox.world import World

_MARGIN = 3
OUTSKIRTS = 16


class SandboxHost(VillageHost):
    """One village's box in a `World`."""

    def __init__(self, world: World, box: Box) -> None:
        super().__init__("sandbox", world.ids.version, box)
        self.world = world
        self.cast: frozenset[str] = frozenset()
        """The names that a scenario gave. The agent is shown no others."""
        self._loaded = {chunk for chunk in box.chunks() if world.chunk(*chunk)}
        for chunk in box.grown(OUTSKIRTS, 0).chunks():
            world.chunk(*chunk)
        self._event_log: EventLog | None = None
        self._last_grid: tuple[int, Grid] | None = None
        self._last_light: tuple[int, str] | None = None

    def fork(self, seed: int | None = None) -> "SandboxHost":
        """An independent copy. With this world's seed or none it has the same future, and with another, other luck.

        Its news begins when it is first asked for.
        """
        seed = self.world.seed if seed is None else seed
        memo = self.world.fork_memo(seed) | {id(self._last_grid): self._last_grid}
        if self._event_log:
            memo[id(self._event_log)] = None
        fork = copy.deepcopy(self, memo)
        fork.world.seed = seed
        return fork

    def foresee(self, commands: list[str], days: int, seed: int) -> tuple[list[str], list[list[Entity]]]:
        fork, dawns = self.fork(seed), []
        fork.ask(commands)
        made = sorted(fork.world.mobs.keys() - self.world.mobs.keys())
        for _ in range(days):
            advance(fork.world, ticks_to_dawn(fork.world))
            dawns.append(fork.with_outskirts())
        return made, dawns

    def is_stopped(self) -> bool:
        return False

    def clock(self) -> Clock:
        return Clock(self.world.full_time, self.world.game_time)

    def wait_until(self, game_time: int) -> None:
        advance(self.world, max(0, game_time - self.world.game_time))

    def blocks(self) -> Grid:
        world = self.world
        if not self._last_grid or self._last_grid[0] != world.revision:
            self._last_grid = world.revision, world.grid(self.box)
        grid = self._last_grid[1]
        if not self._last_light or self._last_light[0] != world.layout:
            self._last_light = world.layout, ((world.light(grid.box) > 0).view("u1") + ord("0")).tobytes().decode()
        grid.light = self._last_light[1]
        return grid

    def news(self) -> News:
        """There is none until it is first asked for."""
        self._event_log = self._event_log or EventLog(
            self.world, self.box, self.box.grown(OUTSKIRTS, 0), self.with_outskirts
        )
        return self._event_log.drain()

    def roll_call(self) -> RollCall:
        return RollCall(self.with_outskirts(), True, self.world.difficulty, self.news())

    def entities(self) -> list[Entity]:
        return self._described(self._touching(self.box.grown(_MARGIN, _MARGIN)))

    def with_outskirts(self) -> list[Entity]:
        """Also the villagers in the outskirts, where some have their beds."""
        near = {mob.id for mob in self._touching(self.box.grown(_MARGIN, _MARGIN))}
        near |= {mob.id for mob in self._touching(self.box.grown(OUTSKIRTS, 0)) if mob.kind == "villager"}
        return self._described([self.world.mobs[identity] for identity in sorted(near)])

    def ask(self, commands: list[str]) -> list[Feedback]:
        wrapper = "minecraft:execute in minecraft:overworld positioned {} {} {} run minecraft:".format(*self.box.center)
        outcomes = (run_command(self.world, wrapper + command, self._loaded) for command in commands)
        return [Feedback(not outcome.fault, outcome.messages) for outcome in outcomes]

    def capture(self, scope: Scope) -> Capture:
        saved = {it: data for it in scope.targets if (mob := self._find(it)) and (data := save_mob(mob))}
        return Capture(self._fingerprint(scope), self._contents(scope), self.entities(), saved, self._blocks(scope))

    def apply(self, scope: Scope, fingerprint: str, edits: list[Edit]) -> Receipt | None:
        if self._fingerprint(scope) != fingerprint:
            return None
        before, known = self.entities(), set(self.world.mobs)
        feedback, impossible = [], []
        for index, edit in enumerate(edits):
            self.world.is_disturbed = True
            if edit.kind == "command":
                feedback.append(self._perform(edit.text or ""))
            elif not self._restore(edit):
                impossible.append(index)
        for identity in set() if scope.keep_drops else self.world.mobs.keys() - known:
            if self.world.mobs[identity].kind in ("item", "experience_orb"):
                del self.world.mobs[identity]
        return Receipt(feedback, self._contents(scope), before, self.entities(), self._blocks(scope), impossible)

    def _perform(self, command: str) -> Feedback:
        return Feedback(True, []) if command.startswith("say ") else self.ask([command])[0]

    def _restore(self, edit: Edit) -> bool:
        world, mob = self.world, self._find(edit.entity or "")
        x, y, z = edit.position or (0, 0, 0)
        if edit.kind == "block":
            if edit.saved:
                load_block(world, block_of((x, y, z)), edit.saved)
            world.set_block(block_of((x, y, z)), edit.text or "air")
        elif edit.kind == "revive":
            return self._revive(edit, (x, y, z))
        elif mob and edit.kind == "remove":
            del world.mobs[mob.id]
        elif mob:
            mob.position = (x, y, z)
        return True

    def _revive(self, edit: Edit, position: Point) -> bool:
        corpse = self.world.mobs.get(edit.entity or "")
        if corpse and corpse.died_at is not None:
            del self.world.mobs[corpse.id]
        if mob := load_mob(edit.saved or ""):
            mob.bed, mob.job_site = None, None if "traded" in mob.marks else mob.job_site
            spawn_saved(self.world, mob, position)
        return mob is not None

    def _touching(self, box: Box) -> list[Mob]:
        high = (box.x2 + 1, box.y2 + 1, box.z2 + 1)
        return [mob for mob in self.world.living() if mob.touches(box.low, high)]

    def _find(self, identity: str) -> Mob | None:
        mob = self.world.mobs.get(identity)
        return mob if mob and mob.died_at is None and self.box.contains(mob.position) else None

    def _blocks(self, scope: Scope) -> Grid | None:
        return self.world.grid(scope.blocks) if scope.blocks else None

    def _contents(self, scope: Scope) -> dict[str, str]:
        box = scope.contents
        chunks = [self.world.chunk(*at) for at in box.chunks()] if box else []
        holders = sorted(at for chunk in chunks if chunk and box for at in chunk.contents if box.contains(at))
        return {"{} {} {}".format(*at): save_block(self.world, at) for at in holders}

    def _fingerprint(self, scope: Scope) -> str:
        blocks = self._blocks(scope)
        states = [blocks.column(*column) for column in blocks.box.columns()] if blocks else None
        occupants = [mob.id for mob in self._touching(scope.room) if mob.max_health] if scope.room else None
        targets = [self.world.marks(mob) if (mob := self._find(identity)) else None for identity in scope.targets]
        return hashlib.sha256(repr((states, self._contents(scope), occupants, targets)).encode()).hexdigest()

    def _described(self, mobs: list[Mob]) -> list[Entity]:
        vehicles = self.world.vehicles()
        return [self._describe(mob, self.world.marks(mob, vehicles)) for mob in mobs]

    def _describe(self, mob: Mob, marks: list[str]) -> Entity:
        effects = {name: list(details) for name, details in mob.effects.items()}
        state = (mob.health, mob.max_health, mob.hostile, mob.baby, effects, marks, mob.meeting_point)
        signs = (mob.profession, mob.burning > 0, mob.frozen > 0, "NoAI" in mob.switches)
        name = mob.name if mob.name in self.cast else None
        return Entity(mob.id, mob.kind, mob.position, mob.size[0], mob.size[1], *state, *signs, name=name)
