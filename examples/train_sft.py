"""Fine-tunes a small model on GRIP's two lowest rungs, on the CPU, and tests it on fresh items.

pip install torch transformers trl num2words
python examples/train_sft.py out --targets none     # the model as it comes
python examples/train_sft.py out --targets answers
python examples/train_sft.py out --targets solutions
"""

import argparse
import io
import json
from pathlib import Path

import torch
from PIL import Image
from transformers import AutoModelForImageTextToText, AutoProcessor
from trl import SFTConfig, SFTTrainer

from grip_datasets import build, stream
from grip_datasets.scoring import score
from grip_datasets.storage.sources import open_source

TAUGHT, LEVELS = ["ans_counting", "ans_discrimination", "depth_height"], (1, 2)
# Domains, rungs and pictures. Each test is a build, whose random streams are not those of `stream()`.
TESTS = {
    "taught": (TAUGHT, "1-2", 60),
    "unseen-rung": (TAUGHT, 3, 30),
    "unseen-domain": (["ans_controlled"], "1-2", 60),
}
TEST_BATCH = 16


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("out", type=Path, help="a folder for the tests, the replies and the models")
    parser.add_argument("--targets", choices=("none", "answers", "solutions"), default="solutions")
    parser.add_argument("--steps", type=int, default=320, help="of four rows each")
    parser.add_argument(
        "--side", type=int, default=256, help="px that the model sees; its own 512 costs four times more"
    )
    parser.add_argument("--model", default="HuggingFaceTB/SmolVLM-256M-Instruct")
    args = parser.parse_args()

    torch.manual_seed(0)
    # The connector makes one token of each 64 x 64 px.
    sizes = {"max_image_size": {"longest_edge": args.side}, "size": {"longest_edge": args.side}}
    processor = AutoProcessor.from_pretrained(args.model, do_image_splitting=False, **sizes)
    processor.image_seq_len = (args.side // 64) ** 2
    model = AutoModelForImageTextToText.from_pretrained(args.model, dtype="float32")
    if args.targets != "none":
        train(model, processor, args)
    model.to(torch.bfloat16).eval()
    processor.tokenizer.padding_side = "left"
    for name, (domains, rungs, pictures) in TESTS.items():
        test = build(args.out / name, domains, pictures, seed=1, difficulty=rungs, answers="public", workers=1).out
        rows = [row for domain in domains for row in open_source(test).rows(domain) if row["level"] in LEVELS]
        replies = args.out / f"{name}-{args.targets}.jsonl"
        replies.write_text("".join(json.dumps(reply) + "\n" for reply in answer(model, processor, rows)))
        summary = score(replies, test).summary
        for domain, found in ({"all": summary["overall"]} | summary["by_domain"]).items():
            low, high = found["interval"]
            print(
                f"{args.targets}, {name}, {domain}: {found['accuracy']:.0%} of {found['questions']} "
                f"({low:.0%} to {high:.0%}), blind {found['baseline']:.0%}, unparsed {found['unparsed']:.0%}",
                flush=True,
            )


def train(model, processor, args) -> None:
    for frozen in (model.model.vision_model, model.get_input_embeddings(), model.lm_head):
        frozen.requires_grad_(False)
    config = SFTConfig(
        args.out / "trainer",
        max_steps=args.steps,
        per_device_train_batch_size=4,
        learning_rate=1e-4,
        warmup_steps=10,
        max_length=None,
        use_cpu=True,
        bf16=True,
        gradient_checkpointing=False,
        logging_steps=20,
        save_strategy="no",
        report_to="none",
    )
    rows = stream(TAUGHT, difficulty=(1, 2), levels=LEVELS, format="sft", bare_answers=args.targets == "answers")
    trainer = SFTTrainer(model, config, train_dataset=rows, processing_class=processor)
    trainer.train()
    trainer.save_model(args.out / f"model-{args.targets}")


def answer(model, processor, rows):
    for start in range(0, len(rows), TEST_BATCH):
        batch = rows[start : start + TEST_BATCH]
        chats = [
            [{"role": "user", "content": [{"type": "image"}, {"type": "text", "text": r["prompt"]}]}] for r in batch
        ]
        pictures = [[Image.open(io.BytesIO(row["image"]["bytes"])).convert("RGB")] for row in batch]
        texts = processor.apply_chat_template(chats, add_generation_prompt=True)
        inputs = processor(text=texts, images=pictures, padding=True, return_tensors="pt").to(torch.bfloat16)
        tokens = model.generate(**inputs, max_new_tokens=200, do_sample=False)[:, inputs["input_ids"].shape[1] :]
        for row, reply in zip(batch, processor.batch_decode(tokens, skip_special_tokens=True), strict=True):
            yield {"question_id": row["question_id"], "reply": reply.strip()}


if __name__ == "__main__":
    main()
