"""Steps DIII-D through a heating pulse, and keeps the run in the workspace. Needs requests."""
import os

import requests

URL = "http://127.0.0.1:8080"
SIMULATIONS = "/workspaces/YOUR_WORKSPACE_ID/simulations"

session = requests.Session()
session.headers["X-Api-Key"] = os.environ["SEPARATRIX_KEY"]


def call(method: str, path: str, **options) -> dict:
    response = session.request(method, URL + path, timeout=60, **options)
    if not response.ok:
        raise RuntimeError(f"{response.status_code}: {response.text}")
    return response.json()


suite = next(s for s in call("GET", "/dicts/simulation_suites/") if s["digital_twin"]["key"] == "d3d2024")
ids = {f"{part}_id": suite[part]["id"] for part in ("digital_twin", "simulation_type", "simulator", "preset")}
parameters = call("GET", "/dicts/simulation_suites/default_input/", params=ids)["default_input"]
signals = parameters.pop("steps")[0]["signals"]  # ampere-turns, one for each coil
parameters["steps_num"] = 101

run = call("POST", f"{SIMULATIONS}/init/?save=true", json={"digital_twin": "d3d2024", "input": parameters})

for step in range(parameters["steps_num"]):
    # A heater is [MW, peak position, half-width, degree].
    body = {"step": step, "signals": signals, "ech1": [3 if step >= 40 else 0, 0.2, 0.3, 2]}
    output = call("POST", f"{SIMULATIONS}/step/{run['id']}/", json=body)["output"]
    if not output["ok"]:
        raise SystemExit(output["reason"])
    now = output["out_params"]
    if step % 20 == 0:
        print(f"{now['time'] * 1e3:4.1f} ms  Ip {now['ip'] / 1e3:.0f} kA  Te(0) {now['etemp'][0]:.0f} eV")
