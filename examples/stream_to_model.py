"""Streams rows to a small vision-language model on the CPU, and saves its replies for `grip score`.

pip install torch transformers num2words
python examples/stream_to_model.py demo/public replies.jsonl --config dev
grip score replies.jsonl --keys demo
"""

import argparse
import gc
import json
import time
from pathlib import Path

from datasets import load_dataset
from transformers import AutoModelForImageTextToText, AutoProcessor


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("source", help="a build's public folder, or a Hub repo")
    parser.add_argument("replies", type=Path)
    parser.add_argument("--config", default="all")
    parser.add_argument("--split", default="closed")
    parser.add_argument("--questions", type=int, default=100, help="the most to ask")
    parser.add_argument("--model", default="HuggingFaceTB/SmolVLM-256M-Instruct")
    args = parser.parse_args()
    if args.replies.exists():
        parser.error(f"{args.replies} exists already; name a new file")

    processor = AutoProcessor.from_pretrained(args.model, do_image_splitting=False)
    model = AutoModelForImageTextToText.from_pretrained(args.model, dtype="float32")
    with args.replies.open("x", encoding="utf-8") as file:
        for row in load_dataset(args.source, args.config, split=args.split, streaming=True).take(args.questions):
            # Each row is a conversation of its own.
            messages = [{"role": "user", "content": [{"type": "image"}, {"type": "text", "text": row["prompt"]}]}]
            text = processor.apply_chat_template(messages, add_generation_prompt=True)
            inputs = processor(text=text, images=[row["image"]], return_tensors="pt")
            tokens = model.generate(**inputs, max_new_tokens=64, do_sample=False)[0, inputs["input_ids"].shape[1] :]
            reply = processor.decode(tokens, skip_special_tokens=True).strip()
            print(json.dumps({"question_id": row["question_id"], "reply": reply}), file=file, flush=True)
    # After stopping a stream early, let Arrow's threads end. Otherwise Python can abort as it exits.
    gc.collect()
    time.sleep(2)


if __name__ == "__main__":
    main()
