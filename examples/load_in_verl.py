"""Loads a verl export with verl's own dataset class, and rewards one fixed reply as verl would.

pip install verl torchvision qwen-vl-utils num2words
python examples/load_in_verl.py verl-data
"""

import argparse
from pathlib import Path

from omegaconf import OmegaConf
from transformers import AutoProcessor
from verl.utils.dataset.rl_dataset import RLHFDataset
from verl.utils.import_utils import load_extern_object

REPLY = "Answer: 3"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("export", type=Path, help="the folder of `grip export --format verl`")
    parser.add_argument("--model", default="HuggingFaceTB/SmolVLM-256M-Instruct")
    args = parser.parse_args()

    processor = AutoProcessor.from_pretrained(args.model, do_image_splitting=False)
    reward = load_extern_object("pkg://grip_datasets.rewards", "compute_score")
    config = OmegaConf.create({"filter_overlong_prompts": True, "filter_overlong_prompts_workers": 1})
    for name in ("train.parquet", "val.parquet"):
        dataset = RLHFDataset(str(args.export / name), processor.tokenizer, config, processor)
        pictures = rewards = 0
        for row in (dataset[place] for place in range(len(dataset))):
            pictures += sum(part["type"] == "image" for part in row["raw_prompt"][0]["content"])
            truth = row["reward_model"]["ground_truth"]
            rewards += reward(row["data_source"], REPLY, truth, row["extra_info"])["score"]
        print(f"{name}: {len(dataset)} rows, {pictures} pictures, and a total reward of {rewards:g} for {REPLY!r}")


if __name__ == "__main__":
    main()
