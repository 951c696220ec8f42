"""A few GRPO steps on a curriculum, with a small model on the CPU. It shows the wiring, and teaches little.

pip install torch transformers trl num2words
python examples/train_grpo.py out --steps 2
"""

import argparse

from transformers import AutoModelForImageTextToText, AutoProcessor
from trl import GRPOConfig, GRPOTrainer

from grip_datasets import Curriculum, stream


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", help="the trainer's folder")
    parser.add_argument("--steps", type=int, default=2)
    parser.add_argument("--model", default="HuggingFaceTB/SmolVLM-256M-Instruct")
    args = parser.parse_args()

    model = AutoModelForImageTextToText.from_pretrained(args.model, dtype="float32")
    model.model.vision_model.requires_grad_(False)
    config = GRPOConfig(
        args.out,
        max_steps=args.steps,
        num_generations=4,
        per_device_train_batch_size=4,
        max_completion_length=12,
        use_cpu=True,
        bf16=False,
        gradient_checkpointing=False,
        logging_steps=1,
        save_strategy="no",
        report_to="none",
        shuffle_dataset=False,  # its buffer would delay the curriculum
    )
    curriculum = Curriculum(["depth_height", "ans_counting"])
    GRPOTrainer(
        model,
        curriculum.trl_reward,
        config,
        train_dataset=stream(difficulty=curriculum, levels=(1, 2), format="trl"),
        processing_class=AutoProcessor.from_pretrained(args.model, do_image_splitting=False, padding_side="left"),
    ).train()
    curriculum.save(f"{args.out}/curriculum.json")


if __name__ == "__main__":
    main()
