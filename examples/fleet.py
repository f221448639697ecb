"""Gathers a fleet of robots on a ROS map, each at a goal of its own.

One `muster solve --keep-going` stays running, so the map is read once. It gets a line
of JSON for each request, and answers with a line. Positions are in metres, speeds in
metres a second, and so costs are in seconds.
"""

import json
import math
import subprocess
from pathlib import Path

MAP = Path(__file__).with_name("warehouse.yaml")
RESOLUTION = 0.1  # metres a square, as the map says
RADII = {"cart": 0.15, "tug": 0.3}  # of each size of robot

FLEET = [
    {"name": "ada", "class": "cart", "speed": 0.31, "at": [-0.35, 3.35]},
    {"name": "bo", "class": "cart", "speed": 0.5, "at": [1.15, 1.45]},
    {"name": "cy", "class": "tug", "speed": 0.22, "at": [5.25, 0.05]},
]


def start():
    apart = math.ceil(2 * max(RADII.values()) / RESOLUTION)  # in squares, so that no two bodies overlap at their goals
    command = ["muster", "solve", "--keep-going", "--plan", "--spread", f"--apart={apart}", f"--map={MAP}", "--world"]
    command += [f"--radius={size}:{radius}" for size, radius in RADII.items()]
    return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def gather(muster, robots, **more):
    """Prints each robot's orders, and returns the robots as they will then stand."""
    print(json.dumps({"pieces": robots, "objective": "makespan,total", **more}), file=muster.stdin, flush=True)
    result = json.loads(muster.stdout.readline())
    if not result.get("feasible"):
        print("  no plan:", result.get("error") or result["reason"])
        return robots
    for robot, path in zip(robots, result["paths"]):
        seconds = sum(map(math.dist, path, path[1:])) / robot["speed"]
        print(f"  {robot['name']}: goal {path[-1]} after {seconds:.1f} s, by way of {path[1:-1]}")
    print(f"  all are there after {result['spread']:.1f} s")
    return [{**robot, "at": path[-1]} for robot, path in zip(robots, result["paths"])]


with start() as muster:
    print("Wherever is soonest:")
    fleet = gather(muster, FLEET)
    print("On to the dock:")
    gather(muster, fleet, meetAt=[[5.25, 0.05]])
