//! The properties and indexers of C#.

use super::classes::{method, this};
use super::scope::Builder;
use super::{Built, Pair, Rule, name_of, take_all, unsupported, word};
use crate::base::source::Span;
use crate::lang::syntax::ast::*;
use crate::lang::syntax::pairs::{PairExt, PairsExt};

/// What stands before the name of a static property in that of its setter.
pub const STATIC_SETTER: &str = "%set ";

impl Builder<'_> {
    pub fn property(&mut self, class: &mut Class, pair: Pair, is_static: bool) -> Built<()> {
        let (span, mut parts) = (pair.span(), pair.into_inner());
        let ty = self.ty(parts.required())?;
        let name = name_of(&parts.required());
        if is_static && self.survey.classes.contains(&name.text) {
            return Err(unsupported(format!("class {0}, static … {0} {{ get; }}", name.text), name.span));
        }
        let indices = take_all(&mut parts, Rule::parameter);
        let mut bodies = Vec::new();
        for accessor in take_all(&mut parts, Rule::accessor) {
            let mut inner = accessor.into_inner().filter(|part| part.as_rule() != Rule::specifier);
            let reads = inner.next().is_some_and(|kind| word(&kind) == "get");
            bodies.push((reads, inner.next()));
        }
        if bodies.is_empty() {
            bodies.push((true, parts.next()));
        }
        if bodies.iter().all(|(_, body)| body.is_none()) {
            let value =
                parts.next().map(|value| self.chain(value).and_then(|value| self.fit(value, &ty))).transpose()?;
            self.add_field(class, Field { name, ty, value, is_static });
            return Ok(());
        }
        for (reads, body) in bodies {
            let body = body.ok_or_else(|| unsupported("{ get; set { … } }", span))?;
            let mut function = Function::new(name.clone(), Vec::new(), Vec::new(), span);
            self.inside(|builder| {
                function.parameters =
                    indices.iter().map(|index| builder.parameter(index.clone())).collect::<Built<_>>()?;
                builder.function_body(body, &ty).map(|body| function.body = body)
            })?;
            if indices.len() > 1 {
                let all = function.parameters.drain(..).map(|index| index.pattern).collect();
                function.parameters.push(Parameter::new(Expr::new(ExprKind::Tuple(all), span)));
            }
            match reads {
                true => function.returns = ty.clone(),
                false => {
                    function.parameters.push(Parameter { ty: ty.clone(), ..Parameter::new(Expr::name("value", span)) })
                }
            }
            let role = match (indices.is_empty(), reads) {
                _ if is_static => Role::Static,
                (true, true) => Role::Getter,
                (true, false) => Role::Setter,
                (false, true) => Role::Special(Special::Index),
                (false, false) => Role::Special(Special::SetIndex),
            };
            if is_static && !reads {
                function.name.text.insert_str(0, STATIC_SETTER);
            }
            if !indices.is_empty() {
                function.name.text = if reads { INDEX_GETTER } else { "%set_item" }.to_owned();
            }
            class.methods.push(method(function, role));
        }
        Ok(())
    }
}

/// An automatic property that was just added at this place gets accessors, so that it can override and be overridden.
pub fn open_to_heirs(class: &mut Class, property: Span) {
    let Some(field) =
        class.fields.last_mut().filter(|field| property.range().contains(&(field.name.span.start as usize)))
    else {
        return;
    };
    let (name, ty) = (field.name.clone(), field.ty.clone());
    field.name.text = format!("%{} of {}", name.text, class.name.text);
    let (kept, value) = (Expr::member(this(property), field.name.clone()), Expr::name("value", property));
    let getter = Function {
        returns: ty.clone(),
        ..Function::new(name.clone(), Vec::new(), vec![Stmt::returning(kept.clone())], property)
    };
    let store = vec![Stmt::expr(Expr::assign(kept, None, value.clone()))];
    let setter = Function::new(name, vec![Parameter { ty, ..Parameter::new(value) }], store, property);
    class.methods.extend([method(getter, Role::Getter), method(setter, Role::Setter)]);
}
