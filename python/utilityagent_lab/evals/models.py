"""One call to one of Inspect's models, and its output as the agent's own providers would have read it."""

from inspect_ai.model import (
    ChatMessage,
    ChatMessageUser,
    ContentReasoning,
    ContentText,
    GenerateConfig,
    Model,
    ModelName,
    ModelOutput,
    ModelUsage,
    ResponseSchema,
    get_model,
)
from inspect_ai.solver import TaskState
from inspect_ai.util import JSONSchema

from utilityagent.llm import Reply
from utilityagent.llm.replies import answer_of, is_cut_off
from utilityagent.util.codec import Json
from utilityagent.util.errors import ModelFault, NoAnswer

COMPILE_ROLE = "compile"
_CHARACTERS_PER_TOKEN = 4


async def ask(state: TaskState, sends_schema: bool, stage: str, prompt: str, schema: Json | None) -> Reply | NoAnswer:
    """The model sees this prompt alone. The sample's messages only list the calls, for people and for scanners."""
    model = _model_for(stage)
    config, message = GenerateConfig(), ChatMessageUser(content=prompt, metadata={"stage": stage})
    if schema and sends_schema:
        config.response_schema = ResponseSchema(name="reply", json_schema=JSONSchema(**schema), strict=True)
    state.messages.append(message)
    state.output = output = await model.generate([message], config=config)
    if output.empty or (output.error and output.stop_reason not in ("content_filter", "model_length")):
        raise ModelFault(f"{model} gave no reply: {output.error or 'its output has no choices'}")
    state.messages.append(output.message)
    reply = _reply_in(output)
    if fault := _fault_in(output):
        fault.input_tokens, fault.output_tokens = reply.input_tokens, reply.output_tokens
        fault.model, fault.money = reply.model, reply.money
        fault.reasoning = reply.reasoning + ("" if fault.refusal else reply.text.strip())
    return fault or reply


def _model_for(stage: str) -> Model:
    """Left to itself, Inspect's mock downloads a tokenizer to count its tokens, so a dry run would fail offline."""
    model = get_model(role=COMPILE_ROLE) if stage in ("compile", "repair") else get_model()
    if ModelName(model).api == "mockllm" and not model.model_args:
        return get_model(str(model), custom_outputs=_counted_mock_output)
    return model


def _counted_mock_output(messages: list[ChatMessage], *_: object) -> ModelOutput:
    output = ModelOutput.from_content("mockllm", "Default output from mockllm/model")
    taken, given = (len(it) // _CHARACTERS_PER_TOKEN for it in (messages[0].text, output.completion))
    output.usage = ModelUsage(input_tokens=taken, output_tokens=given, total_tokens=taken + given)
    return output


def _reply_in(output: ModelOutput) -> Reply:
    usage = output.usage or ModelUsage()
    taken = usage.input_tokens + (usage.input_tokens_cache_read or 0) + (usage.input_tokens_cache_write or 0)
    thoughts = (it for it in output.message.content_list if isinstance(it, ContentReasoning))
    reasoning = "\n".join((it.summary or "") if it.redacted else it.reasoning for it in thoughts)
    money = usage.total_cost or 0.0
    return Reply(output.completion, output.stop_reason, taken, usage.output_tokens, output.model, money, reasoning)


def _fault_in(output: ModelOutput) -> NoAnswer | None:
    if _is_declined(output):
        fault = NoAnswer("The model refused to answer.")
        fault.refusal = output.completion
        return fault
    if output.stop_reason == "content_filter":
        return NoAnswer("The provider's filter stopped the reply.")
    if output.stop_reason == "model_length":  # The text may then be the provider's error, and is no plan.
        return NoAnswer("The prompt and the reply do not fit the model's context.")
    try:
        if answer_of(output.completion):
            return None
    except ModelFault as too_large:
        return NoAnswer(str(too_large))
    if is_cut_off(output.stop_reason):
        return NoAnswer("The model used up its output limit before it answered. Raise --max-tokens.")
    return NoAnswer("The model gave no answer.")


def _is_declined(output: ModelOutput) -> bool:
    """Inspect has one stop reason for a model's refusal and a provider's filter. Only the details can name a filter."""
    details = output.choices[0].stop_details
    if output.stop_reason == "content_filter" and (not details or details.type == "refusal"):
        return True
    return any(isinstance(it, ContentText) and it.refusal for it in output.message.content_list)
