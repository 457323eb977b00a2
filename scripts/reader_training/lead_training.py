"""Learning the weights of the signs. A case says which leads a line means, but not which step."""

import json

import torch
from torch import Tensor, nn

from reader_training import packing
from reader_training.lead_cases import Case

_WIDTH, _PASSES = 64, 700


def _numbered(keys: list) -> tuple[list, Tensor]:
    numbers = {key: number for number, key in enumerate(dict.fromkeys(keys))}
    return list(numbers), torch.tensor([numbers[key] for key in keys])


def _summed(values: Tensor, groups: Tensor) -> Tensor:
    return torch.zeros(int(groups.max()) + 1).index_add(0, groups, values)


def train(cases: list[Case]) -> bytes:
    """No step should pick a wrong lead, and just one should pick each right one."""
    torch.manual_seed(0)
    steps = [(number, step) for number, case in enumerate(cases) for step in case.steps]
    rows = [(number, *row) for number, (_, step) in enumerate(steps) for row in step]
    names = sorted({name for _, signs, _ in rows for name in signs})
    inputs = torch.tensor([[float(signs.get(name, 0)) for name in names] for _, signs, _ in rows])
    middle, spread = inputs.mean(0), inputs.std(0) + 0.15
    inputs = (inputs - middle) / spread
    step_of, case_of = torch.tensor([r[0] for r in rows]), torch.tensor([s[0] for s in steps])
    right = torch.tensor([float(bool(row[2])) for row in rows])
    weight = torch.tensor([case.weight for case in cases])
    # An aim is an id that a line should gain, and a try is one step's go at it.
    meant = [at for at, row in enumerate(rows) if row[2]]
    tries, try_of = _numbered([(rows[at][0], rows[at][2]) for at in meant])
    _, aim_of = _numbered([(steps[step][0], key) for step, key in tries])

    first, last = nn.Linear(len(names), _WIDTH), nn.Linear(_WIDTH, 1)
    nn.init.constant_(last.bias, -2)
    model = nn.Sequential(nn.Dropout(0.15), first, nn.ReLU(), nn.Dropout(0.2), last)
    optimizer = torch.optim.AdamW(model.parameters(), 0.01, weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.CosineAnnealingLR(optimizer, _PASSES)
    for _ in range(_PASSES):
        odds = model(inputs)[:, 0].clamp(max=30).exp()
        totals = 1 + _summed(odds, step_of)
        none_wrong = ((1 + _summed(odds * right, step_of)) / totals).log() * weight[case_of]
        picked = _summed((odds / totals[step_of])[meant], try_of).clamp(1e-9, 1 - 1e-6)
        just_one = (
            _summed((1 - picked).log(), aim_of) + _summed(picked / (1 - picked), aim_of).log()
        )
        optimizer.zero_grad()
        (-(none_wrong.sum() + just_one.sum()) / len(cases)).backward()
        optimizer.step()
        schedule.step()
    scaled = first.weight / spread
    header = json.dumps({"signs": names, "width": _WIDTH})
    layers = (
        packing.layer(scaled, first.bias - scaled @ middle),
        packing.layer(last.weight, last.bias),
    )
    return b"".join((f"{header}\n".encode(), *layers))
