// The title and the description of each example, in the order of the gallery.
import type { Language } from '../ui/language';

export type Caption = [title: string, description: string];

export const exampleGroups = {
  basic: {
    'barbershop.gps': {
      en: ['Barber shop', 'One barber, one queue and a working day. Begin here.'],
      ru: ['Парикмахерская', 'Один мастер, одна очередь и рабочий день. Начните отсюда.'],
      uk: ['Перукарня', 'Один майстер, одна черга й робочий день. Почніть звідси.'],
      es: ['Barbería', 'Un barbero, una cola y una jornada. Empiece aquí.'],
    },
    'queue-with-blocks.gps': {
      en: ['The M/M/1 queue', 'Random arrivals and service, compared with theory.'],
      ru: ['Система M/M/1', 'Случайный поток и обслуживание в сравнении с теорией.'],
      uk: ['Система M/M/1', 'Випадковий потік і обслуговування порівняно з теорією.'],
      es: ['La cola M/M/1', 'Llegadas y servicio aleatorios, frente a la teoría.'],
    },
    'car-wash.gps': {
      en: ['Car wash', 'A short queue that turns cars away, and the probability of refusal.'],
      ru: ['Автомойка', 'СМО с отказами: ограниченная очередь и вероятность отказа.'],
      uk: ['Автомийка', 'СМО з відмовами: обмежена черга та ймовірність відмови.'],
      es: ['Lavado de coches', 'Una cola limitada, y la probabilidad de rechazo.'],
    },
    'bank.gps': {
      en: ['Bank', 'Three tellers, a function, histograms and a warm-up.'],
      ru: ['Банк', 'Три кассира, функция, гистограммы и переходный период.'],
      uk: ['Банк', 'Три касири, функція, гістограми й перехідний період.'],
      es: ['Banco', 'Tres cajeros, una función, histogramas y calentamiento.'],
    },
  },
  further: {
    'breakdowns.gps': {
      en: ['Breakdowns', 'A machine that fails and is repaired.'],
      ru: ['Отказы станка', 'Станок выходит из строя, и его ремонтируют.'],
      uk: ['Відмови верстата', 'Верстат виходить з ладу, і його ремонтують.'],
      es: ['Averías', 'Una máquina que falla y se repara.'],
    },
    'assembly-line.gps': {
      en: ['Assembly line', 'Parts are made side by side, joined and inspected.'],
      ru: ['Сборочная линия', 'Детали делают параллельно, собирают и проверяют.'],
      uk: ['Складальна лінія', 'Деталі виготовляють паралельно, складають і перевіряють.'],
      es: ['Línea de montaje', 'Las piezas se hacen en paralelo, se unen y se revisan.'],
    },
    'call-centre.gps': {
      en: ['Call centre', 'Callers hang up when they wait too long. A user chain.'],
      ru: ['Колл-центр', 'Клиенты вешают трубку, не дождавшись. Список пользователя.'],
      uk: ['Кол-центр', 'Клієнти кладуть слухавку, не дочекавшись. Список користувача.'],
      es: ['Centro de llamadas', 'Quien espera demasiado cuelga. Una cadena de usuario.'],
    },
    'tellers.gps': {
      en: ['How many tellers?', 'Find the cheapest number of tellers with a study.'],
      ru: ['Сколько нужно кассиров?', 'Эксперимент находит самое выгодное число кассиров.'],
      uk: ['Скільки потрібно касирів?', 'Експеримент знаходить найвигіднішу кількість касирів.'],
      es: ['¿Cuántos cajeros?', 'Halle con un estudio el número de cajeros más barato.'],
    },
    'experiment.gps': {
      en: ['Filling station', 'An experiment in PLUS, with analysis of variance.'],
      ru: ['Автозаправка', 'Эксперимент на языке PLUS и дисперсионный анализ.'],
      uk: ['Автозаправка', 'Експеримент мовою PLUS і дисперсійний аналіз.'],
      es: ['Gasolinera', 'Un experimento en PLUS, con análisis de varianza.'],
    },
    'tank.gps': {
      en: ['Water tank', 'A level that changes continuously, and a pump.'],
      ru: ['Бак с водой', 'Непрерывно меняющийся уровень и насос.'],
      uk: ['Бак із водою', 'Рівень, що змінюється неперервно, і насос.'],
      es: ['Depósito de agua', 'Un nivel que cambia de forma continua, y una bomba.'],
    },
  },
  advanced: {
    'queue-with-net.gps': {
      en: ['M/M/1 as a net', 'The same queue, made of places and transitions.'],
      ru: ['M/M/1 как E-сеть', 'Та же очередь из позиций и переходов.'],
      uk: ['M/M/1 як E-мережа', 'Та сама черга з позицій і переходів.'],
      es: ['M/M/1 como red', 'La misma cola, con lugares y transiciones.'],
    },
    'queue-with-events.gps': {
      en: ['M/M/1 as events', 'The same queue, made of events and procedures.'],
      ru: ['M/M/1 как события', 'Та же очередь из событий и процедур.'],
      uk: ['M/M/1 як події', 'Та сама черга з подій і процедур.'],
      es: ['M/M/1 con eventos', 'La misma cola, con eventos y procedimientos.'],
    },
    'production-cell.gps': {
      en: ['Production cell', 'A plant built of components inside components.'],
      ru: ['Производственная ячейка', 'Цех, собранный из вложенных компонентов.'],
      uk: ['Виробнича комірка', 'Цех, складений із вкладених компонентів.'],
      es: ['Célula de producción', 'Una planta hecha de componentes anidados.'],
    },
    'heat-pipeline.gps': {
      en: ['Heat pipeline', 'A trainer: you are the operator who answers the alarm.'],
      ru: ['Теплотрасса', 'Тренажёр: вы — оператор и отвечаете на сигнал тревоги.'],
      uk: ['Теплотраса', 'Тренажер: ви — оператор і реагуєте на сигнал тривоги.'],
      es: ['Tubería de calefacción', 'Un entrenador: usted es el operador que atiende la alarma.'],
    },
  },
} satisfies Record<string, Record<string, Record<Language, Caption>>>;
