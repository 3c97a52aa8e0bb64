// The few controls that every screen is made of.

import type { Signal } from "@preact/signals";
import type { LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";

interface ButtonProps {
    icon?: LucideIcon;
    look?: "main" | "go" | "bare" | "danger" | undefined;
    /** For a button that shows only its icon. */
    label?: string;
    keys?: string;
    disabled?: boolean;
    /** With none, the button submits its form. */
    onClick?: () => void;
    children?: ComponentChildren;
}

export function Button({ icon: Icon, look, label, keys, disabled, onClick, children }: ButtonProps) {
    return (
        <button
            type={onClick ? "button" : "submit"}
            class={`button ${look ?? ""} ${children ? "" : "square"}`}
            aria-label={label}
            title={[label, keys].filter(Boolean).join(" · ") || undefined}
            disabled={disabled}
            onClick={() => onClick?.()}
        >
            {Icon && <Icon aria-hidden />}
            {children}
        </button>
    );
}

interface ChoicesProps<Value> {
    label: string;
    look?: "tabs" | "pills";
    chosen: Value;
    choices: (readonly [Value, ComponentChildren])[];
    onChoose: (value: Value) => void;
}

/** A row of buttons, one of which is pressed. */
export function Choices<Value>({ label, look = "pills", chosen, choices, onChoose }: ChoicesProps<Value>) {
    return (
        <fieldset class={look} aria-label={label}>
            {choices.map(([value, title]) => (
                <button type="button" aria-pressed={value === chosen} onClick={() => onChoose(value)}>
                    {title}
                </button>
            ))}
        </fieldset>
    );
}

export function setter<Value>(state: Signal<Value>) {
    return (value: Value) => {
        state.value = value;
    };
}

interface FieldProps {
    label: string;
    value: string | number;
    placeholder?: string;
    /** The least, the most and the step of a number. */
    range?: [number, number, number | "any"];
    onInput: (text: string) => void;
}

export function TextField({ label, value, placeholder, range, onInput }: FieldProps) {
    const [min, max, step] = range ?? [];
    const input = useRef<HTMLInputElement>(null);
    // While a number is half typed, its text must not be replaced by its value.
    useEffect(() => {
        const isHalfTyped = range && input.current === document.activeElement;
        if (input.current && !isHalfTyped && input.current.value !== String(value)) input.current.value = String(value);
    });
    return (
        <label class="labelled">
            <span>{label}</span>
            <input
                ref={input}
                {...(range ? { type: "number", min, max, step, required: true } : { type: "text" })}
                placeholder={placeholder}
                autocomplete="off"
                spellcheck={false}
                onInput={({ currentTarget }) => currentTarget.checkValidity() && onInput(currentTarget.value)}
                onBlur={({ currentTarget }) => {
                    currentTarget.value = String(value);
                }}
            />
        </label>
    );
}

interface SelectProps {
    label: string;
    isLabelHidden?: boolean;
    value: string;
    options: (readonly [string, string])[];
    onChoose: (value: string) => void;
}

export function Select({ label, isLabelHidden, value, options, onChoose }: SelectProps) {
    return (
        <label class="labelled">
            {!isLabelHidden && <span>{label}</span>}
            <select aria-label={label} value={value} onChange={event => onChoose(event.currentTarget.value)}>
                {options.map(([option, title]) => (
                    <option value={option}>{title}</option>
                ))}
            </select>
        </label>
    );
}

export type Tone = "good" | "warn" | "bad" | "plain";

export function Note({ tone, icon: Icon, children }: { tone: Tone; icon: LucideIcon; children: ComponentChildren }) {
    return (
        <div class={`note ${tone}`}>
            <Icon aria-hidden />
            <div>{children}</div>
        </div>
    );
}

export function Busy({ children }: { children: ComponentChildren }) {
    return (
        <p class="busy" role="status">
            <i />
            <i />
            <i />
            {children}
        </p>
    );
}

/** Keys for as long as a screen is shown. The handler gives whether it took the key. */
export function useKeys(handle: (event: KeyboardEvent) => boolean) {
    const latest = useRef(handle);
    latest.current = handle;
    useEffect(() => {
        const listen = (event: KeyboardEvent) => {
            if (!latest.current(event)) return;
            event.preventDefault();
            event.stopPropagation();
        };
        addEventListener("keydown", listen, true);
        return () => removeEventListener("keydown", listen, true);
    }, []);
}

export function isTyping({ target }: KeyboardEvent) {
    return target instanceof Element && target.matches("input, textarea, select, [contenteditable=true]");
}
