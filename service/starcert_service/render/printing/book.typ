// starcert's book. Copy this file, change it, and name it with --template. docs/printing.md describes `book`.
#let book = json(bytes(sys.inputs.book))
#let paper = book.paper
#let is-bound = book.title != ""
#let quiet = luma(70)

#set document(title: if is-bound { book.title } else { "Puzzles" }, author: book.author, date: none)
#set text(font: book.fonts, size: 10.5pt, hyphenate: false)
#set page(
  width: paper.width * 1pt,
  height: paper.height * 1pt,
  margin: (inside: paper.inside * 1pt, outside: paper.outside * 1pt, top: paper.top * 1pt, bottom: paper.bottom * 1pt),
)

// On the outer edge of a bound page, and in the middle of a loose one.
#let in-margin(body) = context {
  let side = if not is-bound { center } else if calc.odd(here().page()) { right } else { left }
  align(side, text(9.5pt, fill: quiet, body))
}
#let running-head(section) = in-margin(context if is-bound and calc.even(here().page()) { book.title } else { section })

#let figure-of(item) = if item.table.len() > 0 {
  set text(calc.min(10, 0.5 * item.cell) * 1pt)
  table(
    columns: item.columns.map(width => width * 1pt),
    rows: item.cell * 1pt,
    inset: (x: 2pt, y: 0pt),
    align: (x, y) => horizon + if x == 0 { left } else { center },
    stroke: (x, y) => if x > 0 and y > 0 { 0.8pt },
    ..item.table.flatten(),
  )
} else {
  grid(
    columns: item.across,
    gutter: item.gap * 1pt,
    ..item.grids.map(it => image(bytes(it.svg), format: "svg", width: it.width * 1pt)),
  )
}

#let notes-of(item) = text(9pt, par(leading: 3.5pt, item.notes.join(linebreak())))

#let item-in(box, item, is-answer) = block(width: box.width * 1pt, height: box.height * 1pt, stack(
  spacing: 5pt,
  {
    text(11.5pt, weight: "bold", str(item.number) + ". " + item.heading)
    let place = label("answer-" + str(item.number))
    if is-answer [#metadata(none)#place] else {
      h(1fr)
      text(7.5pt, fill: quiet, context [p.~#locate(place).page() · #item.digest])
    }
  },
  if item.notes.len() > 0 { notes-of(item) },
  figure-of(item),
))

#if is-bound {
  page(align(center, {
    v(1fr)
    text(26pt, weight: "bold", book.title)
    v(14pt)
    text(14pt, book.author)
    v(2fr)
  }))
  pagebreak(to: "odd")
}
#set page(footer: in-margin(context str(here().page())))

#if is-bound {
  show heading: set block(below: 14pt)
  outline(title: "Contents", depth: 1)
  pagebreak()
  heading("The rules")
  [Beside each puzzle stand the page of its answer, and the start of the digest by which its certificate knows it.]
  for game in book.rules {
    block(breakable: false, above: 18pt, {
      text(12pt, weight: "bold", game.title)
      parbreak()
      game.text
      if game.example.len() > 0 {
        let (asked, solved) = game.example
        if asked.notes.len() > 0 { notes-of(asked) }
        grid(columns: 3, gutter: 8pt, align: horizon, figure-of(asked), sym.arrow.r, figure-of(solved))
      }
    })
  }
}

#for section in book.sections {
  for (at, sheet) in section.pages.enumerate() {
    let title = text(weight: "bold", size: 13pt, fill: black, section.title)
    page(header: if at == 0 { in-margin(title) } else { running-head(section.title) }, {
      if at == 0 { place(hide(heading(section.title))) }
      grid(
        columns: sheet.columns,
        gutter: book.gap * 1pt,
        ..sheet.items.map(item => item-in(sheet.box, item, section.title == "Answers")),
      )
    })
  }
}

#if book.release != none {
  let digits(hex) = text(9pt, font: "DejaVu Sans Mono", hex.clusters().chunks(8).map(array.join).join(" "))
  page({
    v(1fr)
    heading(outlined: is-bound, "Certified")
    [Every puzzle in this book has just one solution, and a proof of that. Ask the publisher for the folder of
    certificates, and run `python verifier.py .` in it. That prints the book's digest, which must be:]
    block(digits(book.release.digest))
    if book.release.key != "" {
      [The certificates are signed with the key that has this fingerprint:]
      block(digits(book.release.key))
    }
  })
}
