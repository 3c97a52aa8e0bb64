//! Games, a frame for each request.

use serde::Deserialize;
use serde_json::{Value, json};
use sharik::embed::{
    Colour, Diagnostic, Game, GameOptions, GameState, Key, Keys, Lang, ParseOptions, Screen, Text, catalogue,
};

use crate::editor::Program;
use crate::{Result, State, fault, shown};

/// Far enough into a game for there to be something to see.
const COVER_FRAMES: usize = 12;
/// The columns and rows that a game is told it has.
const WINDOW: (usize, usize) = (160, 64);

pub fn list() -> Value {
    let games = catalogue::GAMES.iter().map(|game| {
        let options = Vec::from_iter(game.options.iter().flat_map(|line| line.split(' ')));
        json!({"name": game.name, "text": game.text, "about": game.about(), "options": options})
    });
    games.collect()
}

fn no_files(_: &str) -> Result<String> {
    Err(Diagnostic::error(Text::new("in the browser a game has no files to read", "в браузере игра не читает файлы")))
}

fn screen(options: &[String], lang: Lang) -> Result<Screen> {
    let mut screen = Screen::new(GameOptions::parse(options, no_files)?, lang);
    screen.window = Some(WINDOW);
    Ok(screen)
}

#[derive(Deserialize)]
pub struct Cover {
    name: String,
    lang: shown::Language,
}

pub fn cover(Cover { name, lang }: Cover) -> Result<Value> {
    let source = catalogue::bundled(&name).ok_or_else(|| catalogue::unknown(&name))?;
    let mut game = Game::new(&source, &ParseOptions::default(), screen(&[], lang.into())?, 1, None)?;
    game.begin()?;
    game.advance(Keys { pressed: vec![Key::Space], held: Vec::new() })?;
    for _ in 1..COVER_FRAMES {
        game.advance(Keys::default())?;
    }
    Ok(picture(game.screen()))
}

#[derive(Deserialize)]
pub struct Start {
    program: Program,
    options: Vec<String>,
    seed: u64,
    lang: shown::Language,
}

pub fn start(state: &mut State, Start { program, options, seed, lang }: Start) -> Result<Value> {
    let game = Game::new(&program.source(), &ParseOptions::default(), screen(&options, lang.into())?, seed, None)?;
    let game = state.game.insert(game);
    let now = game.begin()?;
    Ok(frame(game, &now))
}

#[derive(Deserialize)]
pub struct Pressed {
    pressed: Vec<String>,
    held: Vec<String>,
}

pub fn next_frame(state: &mut State, Pressed { pressed, held }: Pressed) -> Result<Value> {
    let game = state.game.as_mut().ok_or_else(|| fault("no game has been started"))?;
    let keys = |names: Vec<String>| names.into_iter().filter_map(|name| Key::named(&name).ok());
    let held = keys(held).map(|key| (key, 1.0)).collect();
    let now = game.advance(Keys { pressed: keys(pressed).collect(), held })?;
    Ok(frame(game, &now))
}

fn frame(game: &mut Game, now: &GameState) -> Value {
    json!({
        "picture": picture(game.screen()),
        "milliseconds": game.screen().frame_time.as_secs_f64() * 1000.0,
        "hasEnded": !matches!(now, GameState::Waiting),
        "problem": if let GameState::Failed(error) = now { shown::problem(error) } else { Value::Null },
        "printed": game.printed(),
    })
}

fn picture(screen: &Screen) -> Value {
    let mut cells = Vec::new();
    for (y, row) in screen.canvas.rows().enumerate() {
        let looks = row.iter().enumerate().filter_map(|(x, cell)| Some((x, cell.look(true)?)));
        let drawn = looks.filter(|(_, look)| look.sign != ' ' || look.background != Colour::BLACK);
        cells.extend(drawn.map(|(x, look)| (x, y, look.sign, look.colour.0, look.background.0)));
    }
    let (width, height) = screen.canvas.size();
    json!({"width": width, "height": height, "cells": cells})
}
